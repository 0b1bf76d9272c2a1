import { randomBinomial } from "d3-random";
import jStat from "jstat";
import { seededRandom } from "../data/random";
import type { GroupIds } from "./grouped-sample";
import { type ClassTotals, classTotals, confusionMatrix, macroF1, share, sum } from "./metrics";

/** How often, at most, equally good models give any gap in a table that is called real. */
const FALSE_ALARM_RATE = 0.05;

/** One model's macro-F1 less another's. */
export interface Gap {
  value: number;
  /** A gap must be larger than this to be real. */
  margin: number;
  /** Two-sided, and multiplied by the number of comparisons (Bonferroni). */
  p: number;
  real: boolean;
}

/** Two models' answers for the same rows. */
export interface PairedAnswers {
  truth: Int32Array;
  ours: Int32Array;
  theirs: Int32Array;
  groups: GroupIds;
}

export interface GapOptions {
  classes: number;
  /** How many gaps had the chance of being called real. */
  comparisons: number;
  seed: number;
  /** Test rows over training rows, where repeats hold out different rows; null where they share one test set. */
  testToTrain: number | null;
}

const MOST_COUNTED_COST = 60;
const LEAST_SWAPS = 4000;
const SWAPS_FOR_VARIANCE = 300;
/** By simulation, this keeps false alarms near 5% while training adds up to three times the variance of the test rows. */
const EXPLAINED_VARIANCE_WEIGHT = 3;
const ROUNDING = 1e-12;

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

export function sampleVariance(values: number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** Rows of one group with the same true class and the same two differing predictions. */
interface Disagreement {
  truth: number;
  ours: number;
  theirs: number;
  rowCount: number;
}

/** The distinct patterns of disagreement that groups have, and how many groups have each. */
function countPatterns(
  { truth, ours, theirs, groups }: PairedAnswers,
  classCount: number,
): { pattern: Disagreement[]; groupCount: number }[] {
  const byGroup = new Map<number, Map<number, Disagreement>>();
  for (const row of truth.keys()) {
    if (ours[row] === theirs[row]) continue;
    const groupId = groups?.[row] ?? row;
    const cells = byGroup.get(groupId) ?? new Map<number, Disagreement>();
    const key = (truth[row] * classCount + ours[row]) * classCount + theirs[row];
    const rowCount = (cells.get(key)?.rowCount ?? 0) + 1;
    byGroup.set(groupId, cells.set(key, { truth: truth[row], ours: ours[row], theirs: theirs[row], rowCount }));
  }
  const patterns = new Map<string, { pattern: Disagreement[]; groupCount: number }>();
  for (const cells of byGroup.values()) {
    const signature = Array.from(cells, ([key, { rowCount }]) => `${key}:${rowCount}`)
      .sort()
      .join();
    patterns.set(signature, {
      pattern: [...cells.values()],
      groupCount: (patterns.get(signature)?.groupCount ?? 0) + 1,
    });
  }
  return [...patterns.values()];
}

/**
 * The gap, and a draw of what it would be if each group's predictions were swapped between the models with probability
 * 0.5. Groups with the same pattern share one binomial draw, so a draw's cost does not depend on the number of rows.
 */
function swapper(answers: PairedAnswers, options: GapOptions): { gap: number; cost: number; draw(): number } {
  const { classes, seed } = options;
  const totals = [answers.ours, answers.theirs].map((own) => classTotals(confusionMatrix(answers.truth, own, classes)));
  const binomial = randomBinomial.source(seededRandom(seed, "swaps"));
  const kinds = countPatterns(answers, classes).map(({ pattern, groupCount }) => ({
    pattern,
    drawSwapCount: binomial(groupCount, 0.5),
  }));

  function change({ right, predicted }: ClassTotals, truth: number, from: number, to: number, rows: number): void {
    predicted[from] -= rows;
    predicted[to] += rows;
    right[truth] += (Number(to === truth) - Number(from === truth)) * rows;
  }

  function draw(): number {
    const [a, b] = totals.map(({ right, actual, predicted }) => ({
      right: [...right],
      actual,
      predicted: [...predicted],
    }));
    for (const { pattern, drawSwapCount } of kinds) {
      const swapCount = drawSwapCount();
      for (const { truth, ours, theirs, rowCount } of pattern) {
        change(a, truth, ours, theirs, swapCount * rowCount);
        change(b, truth, theirs, ours, swapCount * rowCount);
      }
    }
    return macroF1(a) - macroF1(b);
  }
  return { gap: macroF1(totals[0]) - macroF1(totals[1]), cost: kinds.length + classes, draw };
}

function tTest(value: number, variance: number, freedom: number, comparisons: number): Gap {
  if (variance === 0) return { value, margin: 0, p: 1, real: false };
  const error = Math.sqrt(variance);
  const p = Math.min(1, 2 * comparisons * jStat.studentt.cdf(-Math.abs(value) / error, freedom));
  const margin = error * jStat.studentt.inv(1 - FALSE_ALARM_RATE / comparisons / 2, freedom);
  return { value, margin, p, real: p <= FALSE_ALARM_RATE };
}

function varianceOf(draw: () => number): number {
  return sampleVariance(Array.from({ length: SWAPS_FOR_VARIANCE }, draw));
}

/** A paired permutation test. */
function gapOfOneRun(answers: PairedAnswers, options: GapOptions): Gap {
  const level = FALSE_ALARM_RATE / options.comparisons;
  const { gap, cost, draw } = swapper(answers, options);
  // With many kinds of disagreement, swaps are dear and their sum is close to normal.
  if (cost > MOST_COUNTED_COST) return tTest(gap, varianceOf(draw), SWAPS_FOR_VARIANCE - 1, options.comparisons);
  // Enough for a p-value to get well under the level.
  const swaps = Math.max(LEAST_SWAPS, Math.ceil(20 / level));
  const sizes = Float64Array.from({ length: swaps }, () => Math.abs(draw())).sort();
  const asLarge = sizes.filter((size) => size >= Math.abs(gap) - ROUNDING).length;
  const allowed = Math.floor(level * (swaps + 1)) - 1;
  const p = Math.min(1, (options.comparisons * (asLarge + 1)) / (swaps + 1));
  return { value: gap, margin: sizes[swaps - 1 - allowed], p, real: asLarge <= allowed };
}

/**
 * A t-test of the mean gap. Repeats share most of their training rows, so its variance does not fall as one over their
 * number (Nadeau and Bengio 2003). Where they share the test rows too, the luck of those rows does not fall at all.
 */
function gapOverRepeats(repeats: PairedAnswers[], options: GapOptions): Gap {
  const { comparisons, testToTrain } = options;
  const swappers = repeats.map((answers) => swapper(answers, options));
  const gaps = swappers.map(({ gap }) => gap);
  const runs = gaps.length;
  const ofRows = mean(swappers.map(({ draw }) => varianceOf(draw)));
  const ofRuns = sampleVariance(gaps);
  if (testToTrain === null) {
    const variance = ofRows + ofRuns / runs;
    // Satterthwaite's degrees of freedom, as the rows' part is known closely.
    const freedom = Math.min(1000, (runs - 1) * (variance / (ofRuns / runs)) ** 2);
    return tTest(mean(gaps), variance, freedom, comparisons);
  }
  // A few runs can agree by chance more closely than their test rows allow.
  const runVariance = Math.max(ofRows, ofRuns);
  // `ofRows` is known closely, so the part of `runVariance` that it explains adds degrees of freedom.
  const freedom = (runs - 1) * (1 + EXPLAINED_VARIANCE_WEIGHT * share(ofRows, runVariance));
  const variance = runVariance * (1 / runs + testToTrain);
  return tTest(mean(gaps), variance, freedom, comparisons);
}

export function testGap(repeats: PairedAnswers[], options: GapOptions): Gap {
  return repeats.length === 1 ? gapOfOneRun(repeats[0], options) : gapOverRepeats(repeats, options);
}
