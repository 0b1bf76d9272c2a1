import { distinctNames } from "../data/rows";

/** Input cells are strings. Numbers are computed values, and `null` is a missing value. */
export type OutputCell = string | number | null;

/** A table that is serialized once, batch by batch. */
export interface OutputTable {
  /** Title rows, if any, and then the header. Empty for a table with no header. */
  headerRows: string[][];
  /** A row can have more cells than the header. */
  batches: AsyncIterable<OutputCell[][]> | Iterable<OutputCell[][]>;
  /** The name of a column that appeared after the header was read. */
  getLateColumnName?(index: number): string | undefined;
}

/** Unique names for every column that the header or `rows` has, for formats that key cells by name. */
export function getColumnNames({ headerRows, getLateColumnName }: OutputTable, rows: OutputCell[][]): string[] {
  const header = headerRows.at(-1) ?? [];
  const length = rows.reduce((width, cells) => Math.max(width, cells.length), header.length);
  return distinctNames(Array.from({ length }, (_, i) => header[i] || getLateColumnName?.(i) || `column ${i + 1}`));
}
