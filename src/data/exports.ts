import { toCsv } from "../basics/csv";
import type { Source } from "./choose-columns";
import { correctionsIn } from "./corrections";
import type { Dataset } from "./dataset";
import type { Inspection } from "./inspection";
import { countCells, labelKey } from "./labels";
import type { Correction } from "./read-options";
import { isBlank } from "./rows";
import { columnOf, writtenCellsOf } from "./table";

export function* usableRows({
  texts,
  labels,
  classes,
  unseenClasses,
}: Dataset): Generator<{ text: string; label: string }> {
  const names = [...classes, ...unseenClasses];
  for (const [row, text] of texts.entries()) yield { text, label: names[labels[row]] };
}

/** The usable rows as CSV, a row at a time. */
export function* usableRowsCsv(dataset: Dataset): Generator<string> {
  yield toCsv([["text", "label"]]);
  for (const { text, label } of usableRows(dataset)) yield toCsv([[text, label]]);
}

/** The skipped rows as CSV, a row at a time: file, line and reason, then the row's own cells. */
export function* skippedRowsCsv({ summary, skippedRows }: Inspection): Generator<string> {
  yield toCsv([["file", "line", "reason", ...summary.columns.map(({ name }) => name)]]);
  for (const { file, line, reason, cells } of skippedRows()) yield toCsv([[file, String(line), reason, ...cells]]);
}

const ROWS_A_PIECE = 1000;

/** One file: every row and column that it has, skipped ones too, with the corrected labels put in. */
export function createCorrectedTable(
  source: Source,
  corrections: Correction[],
): { headerRows: string[][]; batches: Iterable<string[][]> } {
  const { table, label } = source;
  const found = correctionsIn(source, corrections);
  const spell = spellingsIn(label === undefined ? [] : columnOf(table, label));
  const headerRows = [...table.above.map(({ cells }) => cells), ...(table.header.every(isBlank) ? [] : [table.header])];
  function* generateBatches(): Generator<string[][]> {
    for (let start = 0; start < table.length; start += ROWS_A_PIECE) {
      const rows = Array.from({ length: Math.min(ROWS_A_PIECE, table.length - start) }, (_, i) => {
        const value = found.get(start + i)?.label;
        const cells = writtenCellsOf(table, start + i);
        return value === undefined ? cells : cells.map((cell, at) => (at === label ? spell(value) : cell));
      });
      yield rows;
    }
  }
  return { headerRows, batches: generateBatches() };
}

/** Writes a label as the column most often does: "4" may be "4 stars", "4.0" or "★★★★". */
function spellingsIn(column: Iterable<string>): (value: string) => string {
  const commonestLast = [...countCells(column)].sort((a, b) => a[1] - b[1]);
  const spellings = new Map(commonestLast.map(([cell]) => [labelKey(cell), cell]));
  return (value) => spellings.get(labelKey(value)) ?? value;
}
