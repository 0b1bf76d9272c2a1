import jStat from "jstat";
import { parseLocalDate } from "../../data/dates";
import { sum } from "../../evaluate/metrics";
import { startOf } from "./calendar";
import type { Counts } from "./counts";
import { type Contrast, type Estimator, isThin, THIN_BELOW, type WeightedCounts } from "./shares";
import { countsBetween, type Track } from "./tally";
import type { Change, MarkedEvent, Unit } from "./types";

/** The chance of any false alarm among the comparisons of one kind in a report. */
const FALSE_ALARMS = 0.05;
/** An event is judged on up to this many periods either side, which for days is each weekday once. */
const PERIODS_A_SIDE = 7;

/** How many standard errors one of so many one-sided comparisons must reach (Bonferroni). */
export function alarmLevel(comparisons: number): number {
  return jStat.normal.inv(1 - FALSE_ALARMS / Math.max(1, comparisons), 0, 1);
}

export function isClear({ value, variance }: Contrast, comparisons: number): boolean {
  return Math.abs(value) > alarmLevel(2 * comparisons) * Math.sqrt(variance);
}

/**
 * After minus before within each group, averaged with Mantel–Haenszel weights. More texts about an unloved brand then
 * change nothing. Null if the groups that both sides have leave either of them thin.
 */
export function likeForLike(
  estimator: Estimator,
  before: Counts[],
  after: Counts[],
): (Contrast & { after: number }) | null {
  const pairs = before
    .map((counts, group) => [counts, after[group]])
    .filter((pair) => pair.every(({ rows }) => rows > 0));
  const weights = pairs.map(([a, b]) => (a.rows * b.rows) / (a.rows + b.rows));
  const total = sum(weights);
  // Two sides of exactly enough texts weigh half of one.
  const isSideThin = (side: number): boolean => isThin(estimator.total(pairs.map((pair) => pair[side])));
  if (total < THIN_BELOW / 2 || [0, 1].some(isSideThin)) return null;
  const side = (index: number, sign: number): WeightedCounts[] =>
    pairs.map((pair, i) => [(sign * weights[i]) / total, pair[index]]);
  const later = side(1, 1);
  return { ...estimator.contrast([...side(0, -1), ...later]), after: estimator.contrast(later).value };
}

export interface Stretch {
  from: number;
  at: number;
  to: number;
}

export function compareAround(estimator: Estimator, tracks: Track[], { from, at, to }: Stretch): Change[] {
  const sides = tracks.map((track) => {
    const before = countsBetween(track, estimator.classes, from, at);
    const after = countsBetween(track, estimator.classes, at, to);
    return { track, before, after, contrast: likeForLike(estimator, before, after) };
  });
  const parts = sides.filter(({ track, contrast }) => track.kind !== "all" && contrast).length;
  return sides.map(({ track, before, after, contrast }) => {
    const totals = [before, after].map((groups) => estimator.total(groups));
    return {
      series: track.kind === "all" ? null : track.name,
      before: estimator.figure(totals[0]),
      after: estimator.figure(totals[1]),
      difference: contrast && estimator.getChangeScore(contrast, estimator.total(totals)),
      clear: contrast !== null && isClear(contrast, track.kind === "all" ? 1 : parts),
    };
  });
}

/** Events in order, each with the stretch that it is judged on, which stops at its neighbours. Null outside the dates. */
export function stretchesOf(
  events: MarkedEvent[],
  [first, last]: [number, number],
  unit: Unit,
): { event: MarkedEvent; stretch: Stretch | null }[] {
  const grain = unit === "hour" ? "hour" : "day";
  const timed = events
    .map((event) => ({ event, at: startOf(parseLocalDate(event.date, null), grain) }))
    .sort((a, b) => a.at - b.at);
  return timed.map(({ event, at }) => {
    if (!(at > first && at < last)) return { event, stretch: null };
    const reach = startOf(at, unit, PERIODS_A_SIDE) - startOf(at, unit);
    const others = timed.map((other) => other.at);
    const from = Math.max(first, at - reach, ...others.filter((time) => time < at));
    return { event, stretch: { from, at, to: Math.min(last, at + reach, ...others.filter((time) => time > at)) } };
  });
}
