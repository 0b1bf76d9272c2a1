import { isWrittenDate } from "./dates";
import { countCells, isMissingLabel, readLabelValues } from "./labels";
import { MAX_CLASSES } from "./limits";
import type { ColumnKind } from "./summary";

/** What a sample of a column's cells looks like. */
export interface Profile {
  kind: ColumnKind;
  filled: number;
  /** Distinct values over filled cells. */
  variety: number;
  meanWords: number;
  numeric: boolean;
  /** Its values if it were read as labels; empty for long texts. */
  labels: string[];
}

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;
const MACHINE_MADE = /^(https?:\/\/\S+$|www\.\S+$|\/\S+$|\S+@\S+\.\w+$|\{\s*["']|\[\s*[{"'\d-])/;
const LONGEST_LABEL_IN_WORDS = 6;
const DATE_SAMPLE_SIZE = 100;

export function isNumeric(cell: string): boolean {
  return /^[+\u2212-]?[$€£]?[.,]?\d[\d.,]*(e[+-]?\d+)?%?$/i.test(cell.trim());
}

/** Scripts without spaces count a word for every two characters. */
export function countWords(cell: string): number {
  const start = cell.slice(0, 2000);
  // These scripts all lie at or above U+0E00, and a range is much faster to test than a script property.
  const unspacedCount = /[\u0e00-\uffff]/.test(start) ? (start.match(UNSPACED)?.length ?? 0) : 0;
  return countSpacedWords(start) + unspacedCount / 2;
}

/** The number of matches of `/\S+/g`, without allocating them. */
function countSpacedWords(text: string): number {
  let wordCount = 0;
  let previousIsSpace = 1;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isSpace = code >= 32 && code < 128 ? (code - 33) >>> 31 : Number(/\s/.test(text[index]));
    wordCount += previousIsSpace & ~isSpace;
    previousIsSpace = isSpace;
  }
  return wordCount;
}

export function profileColumn(rows: string[][], column: number): Profile {
  const cells = rows
    .map((row) => (row[column] ?? "").trim())
    .filter((cell) => cell.length > 4 || !isMissingLabel(cell.toLowerCase()));
  if (cells.length === 0) return { kind: "empty", filled: 0, variety: 0, meanWords: 0, numeric: false, labels: [] };
  const counts = countCells(cells);
  const mean = (measure: (cell: string) => number | boolean): number =>
    [...counts].reduce((sum, [cell, count]) => sum + count * Number(measure(cell)), 0) / cells.length;

  const meanWords = mean(countWords);
  const labels = meanWords > LONGEST_LABEL_IN_WORDS ? [] : readLabelValues(counts).values;
  const variety = (labels.length || counts.size) / cells.length;
  const numeric = mean(isNumeric) >= 0.8;
  let kind: ColumnKind = "text";
  if (areDates(cells)) kind = "date";
  else if (labels.length > 0 && labels.length <= MAX_CLASSES && variety <= 0.67) kind = "category";
  else if (numeric) kind = "number";
  else if (mean((cell) => MACHINE_MADE.test(cell) || /^[\w.:-]*\d[\w.:-]*$/.test(cell.slice(0, 80))) >= 0.8)
    kind = "id";
  return { kind, filled: cells.length / rows.length, variety, meanWords, numeric, labels };
}

/** True if four fifths of an evenly spaced sample are dates. Stops early, as a failed parse tries every locale. */
function areDates(cells: string[]): boolean {
  const sampleSize = Math.min(cells.length, DATE_SAMPLE_SIZE);
  let failureCount = 0;
  for (let i = 0; i < sampleSize && failureCount <= sampleSize / 5; i++) {
    if (!isWrittenDate(cells[Math.floor((i * cells.length) / sampleSize)])) failureCount++;
  }
  return failureCount <= sampleSize / 5;
}

export function profileColumns(rows: string[][], width: number): Profile[] {
  return Array.from({ length: width }, (_, column) => profileColumn(rows, column));
}
