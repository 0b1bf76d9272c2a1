import type { Role } from "./dataset";
import type { InputSchema } from "./input-schema";

export interface InputFile {
  /** A file name or an address. It is shown to the user and hints at a role; the format comes from the bytes. */
  name: string;
  bytes: Uint8Array;
  role?: Role;
}

/** Character encodings to offer. Any other label that `TextDecoder` knows works too. */
export const ENCODINGS = [
  "utf-8",
  "utf-16le",
  "utf-16be",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "windows-1253",
  "windows-1254",
  "windows-1255",
  "windows-1256",
  "windows-874",
  "macintosh",
  "koi8-r",
  "gb18030",
  "big5",
  "shift_jis",
  "euc-jp",
  "euc-kr",
] as const;

/** With "none", each line is one cell. */
export const SEPARATORS = ["tab", "pipe", "semicolon", "comma", "none"] as const;
export type Separator = (typeof SEPARATORS)[number];

/** How a quote is written inside a quoted cell. With "none", quotes are ordinary characters. */
export const QUOTINGS = ["doubled", "backslash", "none"] as const;
export type Quoting = (typeof QUOTINGS)[number];

export const DATE_ORDERS = ["day-first", "month-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** How bytes become a table. What is left out is guessed. */
export interface ParseOptions {
  encoding?: string;
  separator?: Separator;
  quoting?: Quoting;
  /** The line (in a workbook, the row) that names the columns, from 1; 0 if there is none. */
  headerLine?: number;
  sheet?: string;
}

/** A column is given by its name, or by its position from 1 ("3"). */
export interface ColumnOptions {
  /** Several (a title and a body) are joined with a line break. */
  textColumns?: string[];
  labelColumn?: string;
  /** Of the model that will score the file. It takes precedence over guesses, but not over the other options. */
  trainedWith?: InputSchema;
}

export interface FileOptions extends ParseOptions, ColumnOptions {
  role?: Role;
}

export interface RowOptions extends FileOptions {
  /** Set where no label is needed, so that lines with commas may well be a plain list of texts. */
  mayBeList?: boolean;
}

/** Finds one row of one file again, and holds none of its text. */
export interface RowMark {
  file: string;
  line: number;
  /** A hash of the row's cells and of which one is the label. */
  check: number;
}

export interface Correction extends RowMark {
  /** A `LabelSummary.value`. */
  label: string;
}

/** Every guess that the user can override. Plain data. */
export interface ReadOptions extends ParseOptions, ColumnOptions {
  /** Overrides for one file, by `FileSummary.name`. */
  files?: Record<string, FileOptions>;
  /** From `LabelSummary.value` to a class name. Two values with one name are merged; null drops the rows. */
  labels?: Record<string, string | null>;
  /** Labels that the user has put right. */
  corrections?: Correction[];
  /** A class with fewer training rows is set aside. */
  minClassRows?: number;
  dateColumn?: string;
  dateOrder?: DateOrder;
  /** Rows that share a value in this column stay on one side of the split. */
  groupColumn?: string;
  /** Train on the oldest rows and test on the newest. */
  splitByDate?: boolean;
  /** With `splitByDate`, a file added later. The held-out parts shrink so that most of its rows are trained on. */
  dateSplitFile?: string;
}
