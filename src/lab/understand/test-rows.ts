import type { Dataset } from "../../data/dataset";
import { indices } from "../../data/random";
import { decideClasses } from "../../evaluate/decision-rule";
import type { Run } from "../run";

/** The test rows with the model's answers, the most confident first. A place indexes each of these lists. */
export interface TestRows extends Pick<Dataset, "texts" | "labels"> {
  /** Into the data set. */
  rows: Int32Array;
  predicted: Int32Array;
  confidence: Float32Array;
  /** Of a class, for the text at a place. */
  probability(place: number, label: number): number;
}

export function sortTestRows({ texts, labels, classes }: Dataset, test: Run["test"]): TestRows {
  const width = classes.length;
  const predicted = decideClasses(test, width);
  const confidence = Float32Array.from(predicted, (label, i) => test.probabilities[i * width + label]);
  const order = indices(predicted.length).sort((a, b) => confidence[b] - confidence[a] || a - b);
  const rows = order.map((i) => test.rows[i]);
  return {
    rows,
    texts: Array.from(rows, (row) => texts[row]),
    labels: rows.map((row) => labels[row]),
    predicted: order.map((i) => predicted[i]),
    confidence: Float32Array.from(order, (i) => confidence[i]),
    probability: (place, label) => test.probabilities[order[place] * width + label],
  };
}

export function isRight({ labels, predicted }: TestRows, place: number): boolean {
  return labels[place] === predicted[place];
}
