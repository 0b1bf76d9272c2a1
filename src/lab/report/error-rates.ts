import type { Evaluation } from "../../evaluate/evaluation";
import { Z_95 } from "../../evaluate/intervals";
import { sum } from "../../evaluate/metrics";

/** With fewer test rows inside or outside a class, its error rates are not known. */
const MIN_TEST_ROWS = 5;
/** Below this the predictions hardly depend on the class, and dividing by it only amplifies noise. */
const MIN_SEPARATION = 0.05;
const EM_ITERATIONS = 100;

/** How a model's count of one class errs on a batch, going by its test rows. */
export interface ErrorRates {
  /** True positive rate minus false positive rate: the fraction of a true change that shows in the count. */
  separation: number;
  /** The fraction of rows that are a false positive or a false negative. */
  errorRate: number;
  /** The true fraction of the class minus the predicted one (adjusted classify-and-count: Forman 2005). */
  offset: number;
  /** The variance of `offset` that comes from the size of the test set. */
  offsetVariance: number;
}

/** The test rows per independent test row. Wilson's bounds solve n = z² × bound × (1 − bound) / (value − bound)². */
export function getTestDesignEffect({ accuracy: { value, low, high }, confusion }: Evaluation): number {
  const bound = value > 0.5 ? low : high;
  const effectiveCount = (Z_95 ** 2 * bound * (1 - bound)) / (value - bound) ** 2;
  return effectiveCount > 0 ? Math.max(1, sum(confusion.map(sum)) / effectiveCount) : 1;
}

/** The maximum-likelihood mix of true classes behind `predicted`, by expectation-maximisation. */
function estimateClassMix(rates: number[][], predicted: number[], initialMix: number[]): number[] {
  let mix = initialMix;
  for (let iteration = 0; iteration < EM_ITERATIONS; iteration++) {
    const current = mix;
    const ratios = predicted.map((count, c) => count / (sum(rates.map((row, truth) => current[truth] * row[c])) || 1));
    mix = current.map((weight, truth) => weight * sum(ratios.map((ratio, c) => ratio * rates[truth][c])));
  }
  return mix;
}

/** `predicted` counts a batch's predictions by class. Null if the test set cannot tell the rates. */
export function estimateErrorRates(evaluation: Evaluation, watched: number, predicted: number[]): ErrorRates | null {
  const supports = evaluation.confusion.map(sum);
  const otherSupports = supports.with(watched, 0);
  if (sum(predicted) === 0 || Math.min(supports[watched], sum(otherSupports)) < MIN_TEST_ROWS) return null;
  const rates = evaluation.confusion.map((row, truth) => row.map((count) => count / Math.max(1, supports[truth])));

  // The false positive rate depends on which other classes the batch has: neutral texts give more than positive ones.
  const otherMix = estimateClassMix(rates, predicted, supports).with(watched, 0);
  const otherCounts = sum(otherMix) > 0 ? otherMix : otherSupports;
  const otherWeights = otherCounts.map((count) => count / sum(otherCounts));
  const falsePositiveRate = sum(otherWeights.map((weight, truth) => weight * rates[truth][watched]));
  const truePositiveRate = rates[watched][watched];
  const separation = truePositiveRate - falsePositiveRate;
  if (separation < MIN_SEPARATION) return null;

  const observed = predicted[watched] / sum(predicted);
  const adjusted = Math.min(1, Math.max(0, (observed - falsePositiveRate) / separation));
  const variances = otherWeights.map((weight, truth) => {
    // Smoothed, so that a few rows without an error do not pass for a perfect model.
    const rate = (evaluation.confusion[truth][watched] + 1) / (supports[truth] + 2);
    const fraction = truth === watched ? adjusted : (1 - adjusted) * weight;
    return (fraction ** 2 * rate * (1 - rate)) / Math.max(1, supports[truth]);
  });
  return {
    separation,
    errorRate: adjusted * (1 - truePositiveRate) + (1 - adjusted) * falsePositiveRate,
    offset: adjusted - observed,
    offsetVariance: (getTestDesignEffect(evaluation) * sum(variances)) / separation ** 2,
  };
}
