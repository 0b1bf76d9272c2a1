import type { Comparison, Row, RowResult, Score } from "../../lab/session";
import type { Point } from "./plot/plot";

export type ScoredRow = Row & { result: RowResult };

export function scoredRows({ rows }: Comparison): ScoredRow[] {
  return rows.filter((row): row is ScoredRow => row.result !== undefined);
}

export function pointOf(x: number, { value, low, high }: Score): Point {
  return { x, y: value, range: [low, high] };
}

export function highest<Item>(items: Item[], value: (item: Item) => number): Item {
  return items.reduce((best, item) => (value(item) > value(best) ? item : best));
}
