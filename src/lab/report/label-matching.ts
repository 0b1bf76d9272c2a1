import { labelKey, readLabelValues } from "../../data/labels";
import type { ReadOptions } from "../../data/read-options";
import { sum } from "../../evaluate/metrics";

const MAX_DISTINCT_CELLS = 1000;
/** A few stray values do not suspend a column whose other values are matched. */
const MAX_UNMATCHED_FRACTION = 0.02;

export interface LabelValue {
  value: string;
  rows: number;
  /** A class of the model or a new one; null if its rows are left out; absent if nothing says which. */
  className?: string | null;
}

/** How the values of a label column correspond to a model's classes. */
export interface LabelMatching {
  /** Empty if the column has too many distinct cells to hold labels. */
  values: LabelValue[];
  /** True for a column in another vocabulary, such as ratings, which is not used until its values are matched. */
  isPending: boolean;
}

/** Counts the distinct cells of a label column in bounded memory. */
export class LabelCensus {
  private readonly cellCounts = new Map<string, number>();

  add(cell: string): void {
    if (this.cellCounts.size > MAX_DISTINCT_CELLS) return;
    const count = this.cellCounts.get(cell);
    // A cell is a slice of a whole chunk of its file, which it would keep in memory.
    this.cellCounts.set(count ? cell : structuredClone(cell), (count ?? 0) + 1);
  }

  matchClasses(classes: string[], mapping: ReadOptions["labels"] = {}): LabelMatching {
    if (this.cellCounts.size > MAX_DISTINCT_CELLS) return { values: [], isPending: true };
    const classesByKey = new Map(classes.map((name) => [labelKey(name), name]));
    const targets = new Map(Object.entries(mapping).map(([value, target]) => [labelKey(value), target]));
    const found = readLabelValues(this.cellCounts);
    const values = found.values.map((value, index): LabelValue => {
      const target = targets.get(labelKey(value));
      const className = target === null ? null : (classesByKey.get(labelKey(target ?? value)) ?? target);
      return { value, rows: found.rows[index], className };
    });
    const countRows = (predicate: (value: LabelValue) => boolean): number =>
      sum(values.filter(predicate).map(({ rows }) => rows));
    const rowCount = sum(found.rows);
    const isPending =
      countRows(({ value }) => classesByKey.has(labelKey(value))) < rowCount / 2 &&
      countRows(({ className }) => className === undefined) > MAX_UNMATCHED_FRACTION * rowCount;
    // Beside the model's own class names, any other value is a new class.
    if (!isPending) for (const each of values) if (each.className === undefined) each.className = each.value;
    return { values, isPending };
  }
}
