import { indices } from "../data/random";
import type { Steps } from "../data/steps";
import { collectSample, type GroupIds } from "./grouped-sample";
import { type Score, wilsonScore } from "./intervals";
import { sum } from "./metrics";

export type CurveXY = [x: number, y: number][];

/** One class against the rest. */
export interface ClassCurves {
  auc: number;
  averagePrecision: number;
  /** The class's share of the rows, which is the precision of guessing. */
  prevalence: number;
  /** False-positive rate, true-positive rate. */
  roc: CurveXY;
  /** Recall, precision, by rising recall. */
  precisionRecall: CurveXY;
}

export interface Ranking {
  /** The mean of the classes' areas; 0.5 if all rows have one class. */
  auc: Score;
  /** By class; null for one that no row has, or every row. */
  classes: (ClassCurves | null)[];
}

const MOST_POINTS = 100;

/** Keeps the ends, and points evenly spaced along the line, so that steep parts keep their shape. */
function thin(points: CurveXY): CurveXY {
  if (points.length <= MOST_POINTS) return points;
  const steps = points.map(([x, y], i) => (i === 0 ? 0 : Math.hypot(x - points[i - 1][0], y - points[i - 1][1])));
  const spacing = sum(steps) / (MOST_POINTS - 2);
  let since = spacing;
  return points.filter((_, i) => {
    since += steps[i];
    if (since < spacing && i < points.length - 1) return false;
    since = 0;
    return true;
  });
}

/** Tied scores make one step of the curves. Adds each row's pull on the area to `influence` (DeLong et al. 1988). */
function rankClass(
  truth: Int32Array,
  label: number,
  scores: Float32Array,
  influence: Float64Array,
): ClassCurves | null {
  const positives = truth.reduce((count, actual) => count + Number(actual === label), 0);
  const negatives = truth.length - positives;
  if (positives === 0 || negatives === 0) return null;
  const order = indices(truth.length).sort((a, b) => scores[b] - scores[a]);
  const roc: CurveXY = [[0, 0]];
  const precisionRecall: CurveXY = [[0, 1]];
  /** The share of the other side's rows that a row is on the right side of. */
  const placement = new Float64Array(truth.length);
  let [hits, alarms, auc, averagePrecision] = [0, 0, 0, 0];
  for (let from = 0, to = 0; from < order.length; from = to) {
    let tiedHits = 0;
    do tiedHits += Number(truth[order[to++]] === label);
    while (to < order.length && scores[order[to]] === scores[order[from]]);
    const tiedAlarms = to - from - tiedHits;
    const ofPositive = 1 - (alarms + tiedAlarms / 2) / negatives;
    const ofNegative = (hits + tiedHits / 2) / positives;
    for (let i = from; i < to; i++) placement[order[i]] = truth[order[i]] === label ? ofPositive : ofNegative;
    hits += tiedHits;
    alarms += tiedAlarms;
    auc += tiedHits * ofPositive;
    averagePrecision += tiedHits * (hits / to);
    roc.push([alarms / negatives, hits / positives]);
    precisionRecall.push([hits / positives, hits / to]);
  }
  auc /= positives;
  averagePrecision /= positives;
  truth.forEach((actual, row) => {
    influence[row] += (placement[row] - auc) / (actual === label ? positives : negatives);
  });
  const prevalence = positives / truth.length;
  return { auc, averagePrecision, prevalence, roc: thin(roc), precisionRecall: thin(precisionRecall) };
}

/**
 * One-vs-rest areas and curves. `probabilities` is [rows, columns], flat; a class beyond the columns, which the model
 * does not know, has probability 0 everywhere.
 */
export function* rankClasses(
  truth: Int32Array,
  probabilities: Float32Array,
  classCount: number,
  groups: GroupIds,
): Steps<Ranking> {
  const columns = probabilities.length / truth.length;
  const influence = new Float64Array(truth.length);
  const classes: Ranking["classes"] = [];
  for (let label = 0; label < classCount; label++) {
    const scores = new Float32Array(truth.length);
    if (label < columns)
      for (let row = 0; row < truth.length; row++) scores[row] = probabilities[row * columns + label];
    classes.push(rankClass(truth, label, scores, influence));
    yield;
  }
  const ranked = classes.filter((curves) => curves !== null);
  if (ranked.length === 0) return { auc: { value: 0.5, low: 0, high: 1 }, classes };

  const value = sum(ranked.map(({ auc }) => auc)) / ranked.length;
  const variance = influence.reduce((total, pull) => total + pull ** 2, 0) / ranked.length ** 2;
  // Wilson's interval for the number of rows that would give this variance stays inside 0 to 1. A perfect ranking has
  // no variance, and is then as sure as its smallest class allows.
  const smallestClass = truth.length * Math.min(...ranked.map(({ prevalence }) => prevalence));
  const rows = variance > 1e-18 ? (value * (1 - value)) / variance : smallestClass;
  const designEffect = collectSample(truth.keys(), groups, (row) => influence[row] * truth.length).getDesignEffect();
  return { auc: { ...wilsonScore(value * rows, rows, designEffect), value }, classes };
}
