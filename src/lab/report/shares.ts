import { type Score, wilsonScore, Z_95 } from "../../evaluate/intervals";
import { share, sum } from "../../evaluate/metrics";
import { type Counts, sumCounts } from "./counts";
import type { ErrorRates } from "./error-rates";
import type { Figure } from "./types";

/** With fewer different texts, a share's interval reaches more than 17 points either way. */
export const THIN_BELOW = 30;
/**
 * A model's error rates on a subset (a brand, a day, a keyword) differ from those on the whole batch. Two standard
 * deviations allow for that: one as a fraction of the error rate, and one as a fraction of how far the adjusted count
 * would move the subset away from the batch. `scripts/measure-shares.ts` measures the coverage that they give.
 */
const SUBSET_BIAS = 0.1;
const SUBSET_SLOPE = 0.3;

export type WeightedCounts = [weight: number, counts: Counts];

export interface Contrast {
  value: number;
  variance: number;
}

export const rounded = (value: number): number => Number(value.toFixed(4));

export const isThin = (counts: Counts): boolean => counts.getDistinctCount() < THIN_BELOW;

function createScore(value: number, low: number, high: number, min = 0): Score {
  const clamp = (bound: number): number => rounded(Math.min(1, Math.max(min, bound)));
  return { value: clamp(value), low: clamp(low), high: clamp(high) };
}

/** Turns counts into shares of one watched class. A share is always the plain count; `errors` widen its interval. */
export class Estimator {
  readonly classes: number;

  constructor(
    /** All rows of the batch. */
    private readonly batch: Counts,
    readonly watched: number,
    private readonly errors: ErrorRates | null,
  ) {
    this.classes = batch.predicted.length;
  }

  total(parts: Iterable<Counts>): Counts {
    return sumCounts(this.classes, parts);
  }

  getShare(counts: Counts): number {
    return share(counts.getClassCount(this.watched), counts.rows);
  }

  figure(counts: Counts): Figure | null {
    const { rows } = counts;
    if (rows === 0) return null;
    const classCounts = counts.labelled.map((_, c) => counts.getClassCount(c));
    return {
      rows,
      labelled: sum(counts.labelled),
      share: this.getShareScore(counts),
      mix: classCounts.map((count) => rounded(count / rows)),
      counts: classCounts,
      thin: isThin(counts),
    };
  }

  /** A weighted sum of shares. A duplicate group counts once among the terms of each sign, wherever its rows fall. */
  contrast(terms: WeightedCounts[]): Contrast {
    let variance = 0;
    const [negativeLoadings, positiveLoadings] = [0, 1].map(() => new Map<number, number>());
    for (const [weight, counts] of terms) {
      const effectiveCount = counts.getEffectiveCount();
      // One text either way (Agresti and Caffo 2000), so that none out of a few is not taken for certainty.
      const smoothed = (this.getShare(counts) * effectiveCount + 1) / (effectiveCount + 2);
      const rowLoading = (weight * Math.sqrt(smoothed * (1 - smoothed))) / counts.rows;
      const loadings = weight < 0 ? negativeLoadings : positiveLoadings;
      for (const [id, size] of counts.duplicates) loadings.set(id, (loadings.get(id) ?? 0) + size * rowLoading);
      variance += (counts.getDistinctCount() - counts.duplicates.size) * rowLoading ** 2;
    }
    for (const loadings of [negativeLoadings, positiveLoadings]) {
      for (const loading of loadings.values()) variance += loading ** 2;
    }
    return { value: sum(terms.map(([weight, counts]) => weight * this.getShare(counts))), variance };
  }

  /** One brand or keyword minus another. Unlike a change over time, this does not cancel the model's bias on each. */
  compareSubsets(first: Counts, second: Counts): Contrast {
    const { value, variance } = this.contrast([
      [1, first],
      [-1, second],
    ]);
    const biases = [first, second].map((counts) => this.getSubsetBias() * share(sum(counts.predicted), counts.rows));
    return { value, variance: variance + sum(biases.map((bias) => bias ** 2)) };
  }

  /** A model's errors attenuate a change among `counts`, so each bound extends away from zero to undo that. */
  getChangeScore({ value, variance }: Contrast, counts: Counts): Score {
    const attenuation = 1 - share(sum(counts.predicted), counts.rows) * (1 - (this.errors?.separation ?? 1));
    const [low, high] = [-1, 1].map((sign) => value + sign * Z_95 * Math.sqrt(variance));
    return createScore(value, Math.min(low, low / attenuation), Math.max(high, high / attenuation), -1);
  }

  private getSubsetBias(): number {
    return SUBSET_BIAS * (this.errors?.errorRate ?? 0);
  }

  /**
   * The count, in an interval that spans two estimates: the count itself, and the count moved by the whole batch's
   * offset. Neither is reliably closer to the truth.
   */
  private getShareScore(counts: Counts): Score {
    const { errors, batch, watched } = this;
    const plain = wilsonScore(counts.getClassCount(watched), counts.rows, counts.rows / counts.getEffectiveCount());
    const [predictedCount, batchPredictedCount] = [counts, batch].map(({ predicted }) => sum(predicted));
    if (!errors || predictedCount === 0) return createScore(plain.value, plain.low, plain.high);

    const predictedFraction = predictedCount / counts.rows;
    const batchRate = batch.predicted[watched] / batchPredictedCount;
    const distance = counts.predicted[watched] / predictedCount - batchRate;
    const amplification = 1 / errors.separation - 1;
    // The offset is estimated from the batch's own predictions, whose sampling variance it amplifies.
    const batchVariance =
      (batchRate * (1 - batchRate) * batch.rows) / (batchPredictedCount * batch.getEffectiveCount());
    const modelVariance =
      errors.offsetVariance +
      batchVariance * (1 / errors.separation ** 2 - 1) +
      (SUBSET_SLOPE * amplification * distance) ** 2 +
      this.getSubsetBias() ** 2 * (1 - predictedCount / batchPredictedCount);
    const adjusted = plain.value + predictedFraction * errors.offset;
    const bounds = [
      [plain.value, errors.offsetVariance],
      [adjusted, modelVariance],
    ].flatMap(([center, variance]) => {
      const margin = Z_95 * predictedFraction * Math.sqrt(variance);
      return [
        center - Math.hypot(plain.value - plain.low, margin),
        center + Math.hypot(plain.high - plain.value, margin),
      ];
    });
    return createScore(plain.value, Math.min(...bounds), Math.max(...bounds));
  }
}
