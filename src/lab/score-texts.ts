import type { Dataset } from "../data/dataset";
import { indices } from "../data/random";
import { finishWithBreaths } from "../data/steps";
import { groupTestRows } from "../data/test-groups";
import type { ScoredRows } from "../evaluate/decision-rule";
import { type Evaluation, type EvaluationOptions, evaluate } from "../evaluate/evaluation";
import type { Classifier, LabelledTexts } from "../models/architecture";

export interface Scoring {
  /** Awaited after each batch, with the number of texts scored so far. Throw from it to give up. */
  breathe(done: number): Promise<void>;
}

export interface Tested extends ScoredRows {
  evaluation: Evaluation;
  groups: Int32Array;
}

/** Scores `rows` (default: all) and evaluates the result. The labels index the model's classes, then the unseen ones. */
export async function testClassifier(
  classifier: Pick<Classifier, "classes" | "predict" | "decisionWeights">,
  data: LabelledTexts & Pick<Dataset, "groups">,
  {
    breathe,
    rows = indices(data.texts.length),
    ...options
  }: Omit<EvaluationOptions, "groups" | "decisionWeights"> & Scoring & { rows?: Int32Array },
): Promise<Tested> {
  const probabilities = await classifier.predict(
    Array.from(rows, (row) => data.texts[row]),
    { onProgress: breathe },
  );
  const groups = await finishWithBreaths(groupTestRows(data, rows), () => breathe(rows.length));
  const labels = rows.map((row) => data.labels[row]);
  const { decisionWeights } = classifier;
  return {
    probabilities,
    decisionWeights,
    groups,
    evaluation: evaluate(labels, probabilities, classifier.classes, { ...options, groups, decisionWeights }),
  };
}
