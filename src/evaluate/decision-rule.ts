import type { DecisionRule } from "../basics/calibration";

/** The class with the largest weighted probability in one row of a flat [rows, classCount] array. A tie goes to the first. */
export function decideClass(
  { decisionWeights }: DecisionRule,
  probabilities: Float32Array,
  row: number,
  classCount: number,
): number {
  let best = 0;
  let bestScore = -1;
  for (let c = 0; c < classCount; c++) {
    const score = probabilities[row * classCount + c] * (decisionWeights?.[c] ?? 1);
    if (score > bestScore) [best, bestScore] = [c, score];
  }
  return best;
}

/** Probabilities, [rows, classes], flat, with the rule of the model that gave them. */
export interface ScoredRows extends DecisionRule {
  probabilities: Float32Array;
}

export function decideClasses(scored: ScoredRows, classCount: number): Int32Array {
  const { probabilities } = scored;
  return new Int32Array(probabilities.length / classCount).map((_, row) =>
    decideClass(scored, probabilities, row, classCount),
  );
}
