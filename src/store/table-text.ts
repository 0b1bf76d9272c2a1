/** A score with its 95% interval and, over repeats, its standard deviation. */
export interface ScoreCell {
  value: number;
  low?: number;
  high?: number;
  spread?: number | null;
}

export type Cell = string | number | ScoreCell | null;

export interface Table {
  caption: string;
  /** A column with `digits` holds numbers, shown to so many decimals. */
  columns: { title: string; digits?: number }[];
  rows: Cell[][];
}

export const isScore = (cell: Cell): cell is ScoreCell => typeof cell === "object" && cell !== null;
export const hasSpread = (cell: Cell): boolean => isScore(cell) && typeof cell.spread === "number";

function show(cell: Cell, digits = 0): string {
  if (cell === null || typeof cell === "string") return cell ?? "";
  if (typeof cell === "number") {
    const style = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: "negative" } as const;
    return cell.toLocaleString("en", style);
  }
  const { value, low, high, spread } = cell;
  if (typeof spread === "number") return `${show(value, digits)} ± ${show(spread, digits)}`;
  if (low === undefined || high === undefined) return show(value, digits);
  return `${show(value, digits)} [${show(low, digits)}, ${show(high, digits)}]`;
}

/** The header and the rows as a reader sees them. */
export function tableText({ columns, rows }: Table): string[][] {
  return [columns.map(({ title }) => title), ...rows.map((row) => row.map((cell, c) => show(cell, columns[c].digits)))];
}

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ");

/** Escapes only the text that came from outside, so that the numbers stay easy to read in the source. */
export function escapedText(table: Table, escaped: (text: string) => string): string[][] {
  const columns = table.columns.map((column) => ({ ...column, title: escaped(column.title) }));
  const rows = table.rows.map((row) => row.map((cell) => (typeof cell === "string" ? escaped(cell) : cell)));
  return tableText({ ...table, columns, rows });
}
