import { joinText, type Source } from "./choose-columns";
import { ROLES } from "./dataset";
import { isMissingLabel, labelKey } from "./labels";
import { isNumeric } from "./profile";
import { isBlank, isTotalsRow } from "./rows";
import { SKIP_REASONS, type SkippedRow, type SkipReason, type SourceRow } from "./summary";
import { cellsOf, writtenCellsOf } from "./table";
import { getFullText } from "./tweets";

/** A totals row may be followed by a few blank rows or a footnote. */
const BOTTOM_ROWS = 10;

/** The account of every row of every table, numbered end to end: it is in use, or skipped for one reason. */
export class Ledger {
  readonly length: number;
  /** Indexes `ROLES`. */
  readonly roles: Uint8Array;
  /** 0 for a row in use, else 1 + its reason's place in `SKIP_REASONS`. */
  private readonly reasons: Uint8Array;
  private readonly starts: number[] = [];

  constructor(readonly sources: Source[]) {
    this.length = sources.reduce((start, { table }) => this.starts[this.starts.push(start) - 1] + table.length, 0);
    this.roles = new Uint8Array(this.length);
    this.reasons = new Uint8Array(this.length);
    this.forEachInUse((entry, source, row) => {
      this.roles[entry] = ROLES.indexOf(source.role);
      const reason = faultOf(source, row);
      if (reason) this.skip(entry, reason);
    });
  }

  skip(entry: number, reason: SkipReason): void {
    this.reasons[entry] = 1 + SKIP_REASONS.indexOf(reason);
  }

  forEachInUse(visit: (entry: number, source: Source, row: number) => void): void {
    this.sources.forEach((source, i) => {
      for (let row = 0, entry = this.starts[i]; row < source.table.length; row++, entry++) {
        if (this.reasons[entry] === 0) visit(entry, source, row);
      }
    });
  }

  locate(entry: number): [source: Source, row: number] {
    const i = this.starts.findLastIndex((start) => start <= entry);
    return [this.sources[i], entry - this.starts[i]];
  }

  sourceRow(entry: number): SourceRow {
    const [{ table }, row] = this.locate(entry);
    return { file: table.name, line: table.line(row), cells: writtenCellsOf(table, row) };
  }

  /** In file order. `wanted` is asked first, so that rows nobody will look at are not built. */
  *skipped(wanted: (reason: SkipReason) => boolean = () => true): Generator<SkippedRow> {
    for (const [i, { table }] of this.sources.entries()) {
      for (const row of table.above) {
        if (wanted("above the table")) yield { file: table.name, ...row, reason: "above the table" };
      }
      for (let entry = this.starts[i]; entry < this.starts[i] + table.length; entry++) {
        if (this.reasons[entry] === 0) continue;
        const reason = SKIP_REASONS[this.reasons[entry] - 1];
        if (wanted(reason)) yield { ...this.sourceRow(entry), reason };
      }
    }
  }
}

export function textOf({ table, text }: Source, row: number): string {
  return joinText(text, (column) => getFullText(table.columns, column, (index) => table.cell(row, index)));
}

export function labelCellOf({ table, label }: Source, row: number): string {
  return label === undefined ? "" : table.cell(row, label);
}

function faultOf(source: Source, row: number): SkipReason | undefined {
  const { table } = source;
  if (source.text.length === 0 || source.label === undefined) return "file lacks the columns";
  const label = labelCellOf(source, row);
  const hasText = !isBlank(textOf(source, row));
  if (!hasText && table.unreadableLines.has(table.line(row))) return "malformed row";
  if (!hasText && cellsOf(table, row).every(isBlank)) return "blank row";
  if (row >= table.length - BOTTOM_ROWS && isTotals(source, row)) return "totals row";
  if (label === table.header[source.label] && label !== "" && repeatsHeader(source, row)) return "repeated header";
  const width = table.columns.length;
  if (table.width(row) > width && !cellsOf(table, row).slice(width).every(isBlank)) return "malformed row";
  if (!hasText) return "empty text";
  return table.labelCandidates?.includes(source.label) && table.isRejected?.(row) ? "not accepted" : undefined;
}

/** A review that reads "Total" has a label in words, or ordinary rows after it. */
function isTotals(source: Source, row: number): boolean {
  const label = labelCellOf(source, row);
  if (!sumsUp(source, row) || !(isNumeric(label) || isMissingLabel(labelKey(label)))) return false;
  for (let below = row + 1; below < source.table.length; below++) {
    if (!isBlank(labelCellOf(source, below)) && !sumsUp(source, below)) return false;
  }
  return true;
}

/** "Average" can be a review, but not next to "Total" or beside the mean of the labels. */
function sumsUp(source: Source, row: number): boolean {
  const { table } = source;
  const isTotal = (near: number): boolean => near >= 0 && near < table.length && isTotalsRow(cellsOf(table, near));
  const isMean = cellsOf(table, row).some((cell) => /^(average|mean|count):?$/i.test(cell.trim()));
  return isTotal(row) || (isMean && (isTotal(row - 1) || isTotal(row + 1) || hasMeanLabel(source, row)));
}

/** True if the row's label is the mean of those above, to the precision written, and no row above has its text. */
function hasMeanLabel(source: Source, row: number): boolean {
  const readNumber = (index: number): number => Number.parseFloat(labelCellOf(source, index).replace(",", "."));
  const text = textOf(source, row);
  let [sum, count] = [0, 0];
  for (let above = 0; above < row; above++) {
    if (text !== "" && textOf(source, above) === text) return false;
    if (Number.isNaN(readNumber(above))) continue;
    sum += readNumber(above);
    count++;
  }
  const decimalCount = /[.,](\d+)/.exec(labelCellOf(source, row))?.[1].length ?? 0;
  return Math.abs(sum / count - readNumber(row)) <= 0.5 * 10 ** -decimalCount + 1e-9;
}

function repeatsHeader({ table, text }: Source, row: number): boolean {
  return text.every((column) => table.cell(row, column).replace("\ufeff", "") === table.header[column]);
}
