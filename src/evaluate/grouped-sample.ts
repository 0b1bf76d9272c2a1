import jStat from "jstat";
import { type Score, wilsonScore, Z_95 } from "./intervals";

/** A group id for each row. Where it is `undefined`, every row is its own group. */
export type GroupIds = Int32Array | undefined;

const MIN_VARIANCE = 1e-12;

/** Running sums over observations that are correlated within groups and independent between them. */
export class GroupedSample {
  count = 0;
  total = 0;
  private sumOfSquares = 0;
  private readonly groups = new Map<number, { size: number; total: number }>();
  /** Over the groups: Σ size², Σ total², Σ size × total and Σ total² / size. */
  private readonly moments = { sizes: 0, totals: 0, cross: 0, between: 0 };

  add(value: number, groupId: number): void {
    const group = this.groups.get(groupId) ?? { size: 0, total: 0 };
    if (group.size === 0) this.groups.set(groupId, group);
    else this.updateMoments(group, -1);
    group.size++;
    group.total += value;
    this.updateMoments(group, 1);
    this.count++;
    this.total += value;
    this.sumOfSquares += value ** 2;
  }

  /**
   * How many rows carry the information of one independent row (Kish's design effect): 1 without groups, and k if every
   * row is repeated k times.
   */
  getDesignEffect(): number {
    const { count, total, sumOfSquares, moments } = this;
    if (this.groups.size === count) return 1;
    const upperBound = moments.sizes / count;
    const mean = total / count;
    const variance = sumOfSquares / count - mean ** 2;
    const degreesOfFreedom = count / upperBound - 1;
    if (variance < MIN_VARIANCE || degreesOfFreedom < 1) return upperBound;

    // The variance of a bootstrap over groups, in closed form.
    const sandwich = (moments.totals - 2 * mean * moments.cross + mean ** 2 * moments.sizes) / (count * variance);
    // That is too low when the few largest groups happen to be typical. The intraclass correlation is not.
    const correlation = 1 - (sumOfSquares - moments.between) / (count - this.groups.size) / variance;
    const estimate = Math.max(1, sandwich, 1 + correlation * (upperBound - 1));
    // Few groups give a noisy estimate (Korn and Graubard 1998).
    return Math.min(upperBound, estimate * (jStat.studentt.inv(0.975, degreesOfFreedom) / Z_95) ** 2);
  }

  /** For values of 0 and 1: their mean, with Wilson's interval at the effective sample size. */
  getProportion(): Score {
    return wilsonScore(this.total, this.count, this.getDesignEffect());
  }

  private updateMoments({ size, total }: { size: number; total: number }, sign: 1 | -1): void {
    this.moments.sizes += sign * size ** 2;
    this.moments.totals += sign * total ** 2;
    this.moments.cross += sign * size * total;
    this.moments.between += (sign * total ** 2) / size;
  }
}

export function collectSample(
  rows: Iterable<number>,
  groups: GroupIds,
  getValue: (row: number) => number | boolean,
): GroupedSample {
  const sample = new GroupedSample();
  for (const row of rows) sample.add(Number(getValue(row)), groups?.[row] ?? row);
  return sample;
}
