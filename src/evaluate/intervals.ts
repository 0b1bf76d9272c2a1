import { randomGamma } from "d3-random";
import { seededRandom } from "../data/random";
import { type Confusion, classTotals, getPresentClasses, macroF1, share } from "./metrics";

/** A score and its 95% interval. */
export interface Score {
  value: number;
  low: number;
  high: number;
}

export const Z_95 = 1.959963984540054;

/** A matrix with thousands of filled cells gets fewer resamples, so that the cost stays near this many draws. */
const DRAW_BUDGET = 2_000_000;
const MIN_RESAMPLES = 200;
const MAX_RESAMPLES = 2000;

/** Wilson's interval for a proportion, at `rows / designEffect` independent rows. With no rows it is 0 to 1. */
export function wilsonScore(right: number, rows: number, designEffect = 1): Score {
  const value = share(right, rows);
  const [successes, trials] = [right / designEffect, rows / designEffect];
  const centre = (successes + Z_95 ** 2 / 2) / (trials + Z_95 ** 2);
  const reach = (Z_95 * Math.sqrt(successes * (1 - value) + Z_95 ** 2 / 4)) / (trials + Z_95 ** 2);
  return { value, low: right === 0 ? 0 : centre - reach, high: right === rows ? 1 : centre + reach };
}

/**
 * Macro-F1 with a Bayesian bootstrap interval (Rubin 1981). Each row gets a random exponential weight, so a cell of n
 * rows weighs one Gamma(n / designEffect) draw and the cost does not depend on the number of rows.
 */
export function macroF1Score(confusion: Confusion, seed: number, designEffect = 1): Score {
  const totals = classTotals(confusion);
  const value = macroF1(totals);
  const inPlay = getPresentClasses(totals);
  if (inPlay.length < 2) {
    // A single class has precision 1, so its F1 is a monotonic function of its recall.
    const recall = wilsonScore(totals.right[inPlay[0]] ?? 0, totals.actual[inPlay[0]] ?? 0, designEffect);
    const toF1 = (bound: number): number => (2 * bound) / (1 + bound);
    return { value, low: toF1(recall.low), high: toF1(recall.high) };
  }

  const random = seededRandom(seed, "bootstrap");
  const gamma = randomGamma.source(random);
  const halfRow = gamma(0.5);
  const cells = confusion.flatMap((row, truth) =>
    row.flatMap((count, guess) => (count > 0 ? [{ truth, guess, draw: gamma(count / designEffect) }] : [])),
  );

  function resample(): number {
    const [right, actual, predicted] = [0, 1, 2].map(() => confusion.map(() => 0));
    const add = (truth: number, guess: number, weight: number): void => {
      actual[truth] += weight;
      predicted[guess] += weight;
      if (truth === guess) right[truth] += weight;
    };
    for (const { truth, guess, draw } of cells) add(truth, guess, draw());
    // Half a right row and half a wrong one, as in Jeffreys' prior: ten out of ten must not give "1 to 1".
    const first = Math.floor(random() * inPlay.length);
    const other = (first + 1 + Math.floor(random() * (inPlay.length - 1))) % inPlay.length;
    add(inPlay[first], inPlay[first], halfRow());
    add(inPlay[first], inPlay[other], halfRow());
    return macroF1({ right, actual, predicted });
  }

  const resamples = Math.min(MAX_RESAMPLES, Math.max(MIN_RESAMPLES, Math.floor(DRAW_BUDGET / cells.length)));
  const scores = Float64Array.from({ length: resamples }, resample).sort();
  // Resampling drags down the F1 of small classes, so the spread is placed around the score itself.
  const bound = (quantile: number): number =>
    value + scores[Math.floor(quantile * resamples)] - scores[Math.floor(resamples / 2)];
  return { value, low: Math.max(0, bound(0.025)), high: Math.min(1, bound(0.975)) };
}
