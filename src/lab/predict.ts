import { decideClass } from "../evaluate/decision-rule";
import { withoutSpans } from "../explain/removal";
import type { InferenceBackend, RunOptions } from "../inference/service";
import type { Classifier, Reading } from "../models/architecture";
import { DEFAULT_MIN_COVERAGE } from "../text/coverage";

/** A prediction whose label has a lower probability than this is "unsure". */
export const SURE_FROM = 0.6;
/** A model cannot judge a text when it knows a smaller share of its words than this. */
const MIN_KNOWN_SHARE = 0.2;
const PUNCTUATION_MARK = /^\p{P}$/u;

export type Verdict = "sure" | "unsure" | "cannot-judge";

export interface Prediction {
  /** By the model's decision rule, which can prefer a rare class to a likelier one. With the verdict "cannot-judge" it says nothing about the text. */
  label: string;
  /** In the order of the classifier's classes. */
  probabilities: number[];
  verdict: Verdict;
  /** Present if most of the text lies outside the vocabulary, which rules out the verdict "sure". */
  outOfVocabulary?: true;
  /** Where the text beyond the model's length starts, or null if it read all. */
  unreadFrom: number | null;
  backend: InferenceBackend["name"];
}

/** Knowing the punctuation of a text in another language is not knowing the text. */
function knowsEnough(classifier: Classifier, text: string, { tokens, known, unreadFrom }: Reading): boolean {
  const marks = tokens.filter((token) => PUNCTUATION_MARK.test(token.text));
  const needed = Math.max(1, MIN_KNOWN_SHARE * (tokens.length - marks.length));
  // The count alone settles nearly every text, which spares bulk scoring a second reading.
  if (known - marks.length >= needed) return true;
  return classifier.read(withoutSpans(text.slice(0, unreadFrom ?? undefined), marks)).known >= needed;
}

export interface PredictionOptions extends Pick<RunOptions, "onProgress"> {
  sureFrom?: number;
}

/** Yields every text's prediction, in order, a batch at a time. */
export async function* streamPredictions(
  classifier: Classifier,
  texts: readonly string[],
  { sureFrom = SURE_FROM, onProgress }: PredictionOptions = {},
): AsyncGenerator<Prediction[]> {
  const classCount = classifier.classes.length;
  const batches = classifier.predictBatches(texts, { withReadings: true, onProgress });
  for await (const { start, outputs, readings, backend } of batches) {
    yield readings.map((reading, row) => {
      const probabilities: number[] = [];
      for (let c = 0; c < classCount; c++) probabilities.push(outputs[row * classCount + c]);
      const best = decideClass(classifier, outputs, row, classCount);
      const isCovered = (reading.coverage ?? 1) >= (classifier.minCoverage ?? DEFAULT_MIN_COVERAGE);
      const confidence = isCovered && probabilities[best] >= sureFrom ? "sure" : "unsure";
      return {
        label: classifier.classes[best],
        probabilities,
        verdict: knowsEnough(classifier, texts[start + row], reading) ? confidence : "cannot-judge",
        ...(!isCovered && { outOfVocabulary: true }),
        unreadFrom: reading.unreadFrom,
        backend: backend.name,
      };
    });
  }
}

export async function predictTexts(
  classifier: Classifier,
  texts: readonly string[],
  options?: PredictionOptions,
): Promise<Prediction[]> {
  const predictions: Prediction[] = [];
  for await (const batch of streamPredictions(classifier, texts, options)) predictions.push(...batch);
  return predictions;
}

export async function predictText(classifier: Classifier, text: string): Promise<Prediction> {
  const [prediction] = await predictTexts(classifier, [text]);
  return prediction;
}

/** As `predict --json` and the package's export give a prediction. */
export interface NamedPrediction extends Omit<Prediction, "probabilities"> {
  probabilities: Record<string, number>;
}

export function withClassNames(classes: string[], prediction: Prediction): NamedPrediction {
  const probabilities = Object.fromEntries(classes.map((name, c) => [name, prediction.probabilities[c]]));
  return { ...prediction, probabilities };
}
