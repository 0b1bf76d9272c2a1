import type { DecisionRule } from "../basics/calibration";
import { decideClasses } from "./decision-rule";
import { collectSample, type GroupIds } from "./grouped-sample";
import { macroF1Score, type Score } from "./intervals";
import {
  accuracy,
  type ClassScores,
  type ClassTotals,
  type Confusion,
  classScores,
  classTotals,
  confusionMatrix,
  macroF1,
  share,
} from "./metrics";

export type { Score };

export interface Evaluation {
  /** The model's classes, then those that only the test rows have. */
  classes: string[];
  /** Row counts, `confusion[true class][predicted class]`. */
  confusion: Confusion;
  accuracy: Score;
  macroF1: Score;
  /** What always answering with the commonest training class would score. */
  majority: { label: string; accuracy: number; macroF1: number };
  perClass: ({ label: string } & ClassScores)[];
}

export interface EvaluationOptions extends DecisionRule {
  /** Classes that the model never saw. Their rows count, as mistakes. */
  unseenClasses: string[];
  /** The commonest class of the training rows. */
  majorityClass: number;
  seed: number;
  /** From `groupTestRows`. The intervals treat groups, not rows, as independent. */
  groups: GroupIds;
}

/** The derivative of the summed F1 scores with respect to a row's weight, scaled to be of order 1. */
function createF1Influence(totals: ClassTotals, rowCount: number): (truth: number, predicted: number) => number {
  const f1Scores = totals.actual.map((_, c) => classScores(totals, c).f1);
  const scales = totals.actual.map((actual, c) => share(rowCount, actual + totals.predicted[c]));
  return (truth, predicted) =>
    (2 * Number(truth === predicted) - f1Scores[truth]) * scales[truth] - f1Scores[predicted] * scales[predicted];
}

/** `truth` indexes `[...classes, ...unseenClasses]`; `probabilities` is [rows, classes], flat. */
export function evaluate(
  truth: Int32Array,
  probabilities: Float32Array,
  classes: string[],
  { unseenClasses, majorityClass, seed, groups, decisionWeights }: EvaluationOptions,
): Evaluation {
  const allClasses = [...classes, ...unseenClasses];
  const predicted = decideClasses({ probabilities, decisionWeights }, classes.length);
  const confusion = confusionMatrix(truth, predicted, allClasses.length);
  const totals = classTotals(confusion);
  const alwaysMajority = new Int32Array(truth.length).fill(majorityClass);
  const baseline = classTotals(confusionMatrix(truth, alwaysMajority, allClasses.length));
  const getInfluence = createF1Influence(totals, truth.length);
  const influences = collectSample(truth.keys(), groups, (row) => getInfluence(truth[row], predicted[row]));
  return {
    classes: allClasses,
    confusion,
    accuracy: collectSample(truth.keys(), groups, (row) => truth[row] === predicted[row]).getProportion(),
    macroF1: macroF1Score(confusion, seed, influences.getDesignEffect()),
    majority: { label: classes[majorityClass], accuracy: accuracy(baseline), macroF1: macroF1(baseline) },
    perClass: allClasses.map((label, c) => ({ label, ...classScores(totals, c) })),
  };
}
