import { findTableStart } from "../header";
import type { FileOptions } from "../read-options";
import { cellText, inBatches, type RowStream, SAMPLE_ROWS } from "../rows";
import type { Parsing } from "../summary";

/** Finds the table in rows of typed values, as a sheet holds them. */
export function readGrid(name: string, grid: unknown[][], parsing: Parsing, options: FileOptions): RowStream {
  const rows = grid.map((values, i) => ({ line: i + 1, cells: values.map(cellText) }));
  const { header, headerLine, firstLine, above } = findTableStart(name, rows.slice(0, SAMPLE_ROWS), options);
  const batches = inBatches(rows.slice(firstLine - 1));
  return { name, parsing: { ...parsing, headerLine }, header, above, batches, notes: [] };
}
