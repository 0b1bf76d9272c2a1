import type { Role } from "./dataset";
import type { Correction, DateOrder, Quoting, Separator } from "./read-options";

export type Format = "delimited" | "xlsx" | "json" | "jsonl" | "parquet" | "fasttext" | "directory";

/** How one file was parsed. A field that its format lacks is null. */
export interface Parsing {
  format: Format;
  encoding: string | null;
  separator: Separator | null;
  quoting: Quoting | null;
  /** 0 if the table has no header. */
  headerLine: number | null;
  sheet: string | null;
  sheets: string[];
}

export interface FileSummary extends Parsing {
  /** Unique among the files. A file from an archive is "archive.zip/file.csv". */
  name: string;
  role: Role;
  rows: number;
  usable: number;
  columns: string[];
  textColumns: string[];
  labelColumn: string | null;
}

export type ColumnKind = "text" | "category" | "number" | "date" | "id" | "empty";

/** Judged on a sample spread over the whole table. */
export interface ColumnSummary {
  /** Unique in its table: a blank name becomes "column 3" and a repeated one "text (2)". */
  name: string;
  kind: ColumnKind;
  /** The share of cells that hold something. */
  filled: number;
  examples: string[];
}

/** One value of the label column, spellings merged, before `ReadOptions.labels` is applied. */
export interface LabelSummary {
  value: string;
  rows: number;
  /** The class that it is mapped to, or null if it is dropped. */
  className: string | null;
}

export interface ClassSummary {
  name: string;
  rows: number;
  /** True if only test rows have it. */
  unseen: boolean;
}

export const SKIP_REASONS = [
  "above the table",
  "blank row",
  "repeated header",
  "totals row",
  "malformed row",
  "file lacks the columns",
  "empty text",
  "not accepted",
  "no label",
  "several labels",
  "label dropped",
  "no date",
  "class too small",
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** A row as its file has it. */
export interface SourceRow {
  file: string;
  /** Where it starts, from 1. In a workbook it is the row, and in JSON or Parquet the record. */
  line: number;
  /** In the order of its file's columns. */
  cells: string[];
}

export interface SkippedRow extends SourceRow {
  reason: SkipReason;
}

export interface DateSummary {
  column: string;
  /** Null unless the dates are written like 01/02/2024. */
  order: DateOrder | null;
  /** True if day and month cannot be told apart and no order was given: ask the user. */
  ambiguous: boolean;
}

/** What was read, and how. Plain data. */
export interface DataSummary {
  /** Why these columns give no data set, in one sentence; null if they give one. */
  problem: string | null;
  /** Sentences that the user should see: rows repaired, classes set aside, files left out. */
  notes: string[];
  files: FileSummary[];
  /** The columns of the main file, which is the first to train on or, in an archive, the longest. */
  columns: ColumnSummary[];
  /** The main file's first rows, long cells cut. */
  firstRows: SourceRow[];
  textColumns: string[];
  labelColumn: string | null;
  /** Other columns that are about as plausible as a guessed one: ask the user. Empty once the user has chosen. */
  otherTextColumns: string[];
  otherLabelColumns: string[];
  date: DateSummary | null;
  /** Equals `usable` plus all of `skipped`. */
  rows: number;
  usable: number;
  /** In natural order. Empty if the column has more than a thousand values. */
  labels: LabelSummary[];
  /** The data set's classes in its order, unseen ones last. */
  classes: ClassSummary[];
  /** Classes set aside for having too few rows. */
  smallClasses: string[];
  /** Those of `ReadOptions.corrections` that find their row as the files are now read. */
  corrections?: Correction[];
  skipped: Partial<Record<SkipReason, number>>;
  /** The first few for each reason, long cells cut. */
  skippedExamples: SkippedRow[];
}
