import jStat from "jstat";
import { indices } from "../../data/random";
import { collectSample, GroupedSample } from "../../evaluate/grouped-sample";
import { share } from "../../evaluate/metrics";
import type { Facet } from "./facets";
import { isRight, type TestRows } from "./test-rows";
import type { SliceScore } from "./types";

const LEAST_ROWS = 30;
/** The chance that any slice at all is called weak when none is. */
const FALSE_ALARMS = 0.05;
/** From the whole test set. A smaller gap can be certain, yet matter little or only mean that a few others are easy. */
const LEAST_GAP = 0.03;

/** One-sided Fisher's exact test, on counts reduced to their effective sample sizes. */
function computePValue(slice: GroupedSample, rest: GroupedSample): number {
  const [inside, outside] = [slice, rest].map((sample) => {
    const designEffect = sample.getDesignEffect();
    return { rows: Math.round(sample.count / designEffect), right: Math.round(sample.total / designEffect) };
  });
  return jStat.hypgeom.cdf(inside.right, inside.rows + outside.rows, inside.right + outside.right, inside.rows);
}

/**
 * Every slice that holds a text. One is weak if it is significantly less accurate than the other texts, with
 * Bonferroni's correction for the number of slices that were large enough to test.
 */
export function scoreSlices(test: TestRows, facets: Facet[], groups: Int32Array): SliceScore[] {
  const total = test.rows.length;
  const totalRight = test.rows.filter((_, index) => isRight(test, index)).length;
  const slices = facets.flatMap(({ group, isColumn, names, parts }, facet) => {
    const samples = names.map(() => new GroupedSample());
    parts.forEach((part, index) => {
      if (part >= 0) samples[part].add(Number(isRight(test, index)), groups[index]);
    });
    return samples.flatMap((sample, part) =>
      sample.count > 0 ? [{ facet, part, group, isColumn, name: names[part], rows: sample.count, sample }] : [],
    );
  });
  const level = FALSE_ALARMS / slices.filter(({ rows }) => rows >= LEAST_ROWS).length;
  return slices.map(({ sample, ...slice }) => {
    const { rows, facet, part } = slice;
    const accuracy = sample.getProportion();
    const restAccuracy = share(totalRight - sample.total, total - rows);
    function isWeak(): boolean {
      if (totalRight / total - accuracy.value < LEAST_GAP) return false;
      const others = indices(total).filter((index) => facets[facet].parts[index] !== part);
      return (
        computePValue(
          sample,
          collectSample(others, groups, (index) => isRight(test, index)),
        ) <= level
      );
    }
    return {
      ...slice,
      accuracy,
      restAccuracy,
      verdict: rows < LEAST_ROWS ? "too few" : isWeak() ? "weak" : "not weak",
    };
  });
}
