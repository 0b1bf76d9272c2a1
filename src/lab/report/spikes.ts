import jStat from "jstat";
import { sum } from "../../evaluate/metrics";
import { alarmLevel, likeForLike } from "./changes";
import type { Counts } from "./counts";
import { type Estimator, isThin } from "./shares";

/** A period is compared with up to this many on either side, so that a slow trend raises no alarm. */
const NEIGHBOURS = 14;
/** A smaller rise is no news however certain it is, unless it doubles the share. */
const LEAST_RISE = 0.05;
/** Ordinary ups and downs cannot be gauged from fewer periods. */
const LEAST_FOR_SPREAD = 5;
/** A rise this large is news however restless the series, once it is beyond luck. */
const LARGE_RISE = 0.2;

export interface Rise {
  track: number;
  period: number;
  /** Over what the same groups show in the neighbouring periods. */
  rise: number;
}

interface Candidate extends Rise {
  share: number;
  variance: number;
  /** The rise over the median neighbour. One unusually good day lowers the mean, and not this. */
  overMedian: number;
}

function candidatesOf(estimator: Estimator, grid: Counts[][], track: number): Candidate[] {
  const solid = [...grid.keys()].filter((period) => !isThin(estimator.total(grid[period])));
  const isNear = (a: number, b: number): boolean => a !== b && Math.abs(a - b) <= NEIGHBOURS;
  const rises = solid.flatMap((period) => {
    const around = grid.filter((_, other) => isNear(period, other));
    const usual = grid[period].map((_, group) => estimator.total(around.map((groups) => groups[group])));
    const contrast = likeForLike(estimator, usual, grid[period]);
    return contrast
      ? [{ track, period, rise: contrast.value, share: contrast.after, variance: contrast.variance }]
      : [];
  });
  return rises.flatMap((each) => {
    const others = rises.filter(({ period }) => isNear(each.period, period)).map(({ rise }) => rise);
    return others.length < 2 ? [] : [{ ...each, overMedian: each.rise - jStat.median(others) }];
  });
}

/** The variance from one period to the next that sampling does not explain. It is read off the dips, which spikes leave alone. */
function ordinaryVariance(candidates: Candidate[]): number {
  if (candidates.length < LEAST_FOR_SPREAD) return 0;
  const dips = candidates.filter(({ overMedian }) => overMedian <= 0);
  return Math.max(0, sum(dips.map(({ overMedian, variance }) => overMedian ** 2 - variance)) / dips.length);
}

/** In standard errors, from the binomial likelihood ratio, which unlike a plain z holds for rare classes too. */
function surprise({ share, rise, overMedian, variance }: Candidate, ordinary: number): number {
  const inside = (value: number): number => Math.min(0.999, Math.max(0.001, value));
  const seen = inside(share);
  const usual = inside(share - Math.min(rise, overMedian));
  if (seen - usual < Math.min(LEAST_RISE, usual)) return 0;
  const divergence = seen * Math.log(seen / usual) + (1 - seen) * Math.log((1 - seen) / (1 - usual));
  return Math.sqrt((2 * divergence * seen * (1 - seen)) / (variance + ordinary));
}

/** A spike is beyond luck, however many periods were tried, and stands out from others that wobble alike. */
function standingOut(candidates: Candidate[], tested: number): (Candidate & { z: number })[] {
  const ordinary = ordinaryVariance(candidates);
  const level = alarmLevel(tested);
  const isLarge = (each: Candidate): boolean =>
    Math.min(each.rise, each.overMedian) >= LARGE_RISE && surprise(each, 0) > level;
  return candidates
    .map((candidate) => ({ ...candidate, z: surprise(candidate, ordinary) }))
    .filter((candidate) => candidate.z > level || isLarge(candidate));
}

/** `grids` is [track][period][group], with all texts first. The largest surprise comes first. */
export function findSpikes(estimator: Estimator, grids: Counts[][][]): { spikes: Rise[]; tested: number } {
  const [overall, ...byTrack] = grids.map((grid, track) => candidatesOf(estimator, grid, track));
  const parts = byTrack.flat();
  const tested = overall.length + parts.length;
  const spikes = [overall, parts].flatMap((candidates) => standingOut(candidates, tested));
  return { spikes: spikes.sort((a, b) => b.z - a.z), tested };
}
