import { bytesToHex } from "@noble/hashes/utils.js";
import type { Parsing } from "./summary";

export interface Row {
  line: number;
  /** There can be fewer than there are columns or, in a malformed row, more. */
  cells: string[];
  /** The line as written, if it could not be parsed. It then has no cells, and exports put this in their place. */
  unreadable?: string;
}

/** What a reader knows about a table's columns beyond their names. */
export interface ColumnHints {
  /** The columns from this index on were appended by the reader. */
  nativeColumnCount?: number;
  /** The label is guessed among these columns only. */
  labelCandidates?: number[];
}

/** A table that is read once, from top to bottom, whatever its format. */
export interface RowStream extends ColumnHints {
  name: string;
  /** Final once all batches are read. */
  parsing: Parsing;
  /** The column names as written; blank where there are none. JSON Lines can add more as it is read. */
  header: string[];
  /** Titles and the like. */
  above: Row[];
  batches: AsyncIterable<Row[]>;
  /** Filled as the batches are read. */
  notes: string[];
}

/** Guesses about a stream rest on this many rows from its start. */
export const SAMPLE_ROWS = 1000;

export function parsedAs(format: Parsing["format"], details: Partial<Parsing> = {}): Parsing {
  return {
    format,
    encoding: null,
    separator: null,
    quoting: null,
    headerLine: null,
    sheet: null,
    sheets: [],
    ...details,
  };
}

export async function* inBatches(rows: Row[]): AsyncGenerator<Row[]> {
  for (let start = 0; start < rows.length; start += SAMPLE_ROWS) yield rows.slice(start, start + SAMPLE_ROWS);
}

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

export function isTotalsRow(cells: string[]): boolean {
  const first = cells.find((cell) => !isBlank(cell)) ?? "";
  return /^((grand|sub) ?)?(totals?|sum|summe|gesamt|totale|totaal|合计|合計)( rows)?:?[ \d]*$/i.test(first.trim());
}

/** Names that tell the columns apart. */
export function columnNames(header: string[]): string[] {
  return distinctNames(header.map((cell, i) => cell.trim().replace(/\s+/g, " ") || `column ${i + 1}`));
}

export function distinctNames(names: string[]): string[] {
  const uses = new Map<string, number>();
  return names.map((name) => {
    let distinct = name;
    while (uses.has(distinct)) {
      const count = (uses.get(name) ?? 1) + 1;
      uses.set(name, count);
      distinct = `${name} (${count})`;
    }
    uses.set(distinct, 1);
    return distinct;
  });
}

const strictDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Older Parquet writers store strings as plain bytes. Other binary values are written in hexadecimal. */
function formatBytes(bytes: Uint8Array): string {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return bytesToHex(bytes);
  }
}

/** A typed value from a workbook, JSON or Parquet, as a CSV file would hold it. */
export function cellText(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  if (typeof value !== "object") return String(value);
  if (value instanceof Uint8Array) return formatBytes(value);
  return JSON.stringify(value, (_, part) => {
    if (typeof part !== "bigint") return part instanceof Uint8Array ? cellText(part) : part;
    return Number.isSafeInteger(Number(part)) ? Number(part) : String(part);
  });
}

export function commonest<Value>(values: Iterable<Value>): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
