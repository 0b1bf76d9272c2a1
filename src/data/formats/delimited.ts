import { type DecodedText, wholeLines } from "../decode";
import { findTableStart } from "../header";
import { labelKey } from "../labels";
import { cellTooLong, endsEarly, MAX_ROW_LENGTH } from "../limits";
import { profileColumns } from "../profile";
import type { RowOptions } from "../read-options";
import { commonest, isTotalsRow, parsedAs, type Row, type RowStream, SAMPLE_ROWS } from "../rows";
import { peek } from "../streams";
import { countOf } from "../wording";
import { guessDialect } from "./dialect";
import { type Dialect, joinClauses, type RowShape, RowSplitter, SEPARATOR_CHARACTERS } from "./row-splitter";

const SAMPLE_LENGTH = 200_000;

/** CSV and its kin, and plain lists of one text a line. */
export async function readDelimited(name: string, text: DecodedText, options: RowOptions): Promise<RowStream> {
  let splitter: RowSplitter | undefined;
  let endsMidLine = false;
  const tooLong = (): Error => cellTooLong(name, splitter?.line);
  const lines = wholeLines(text.chunks, MAX_ROW_LENGTH, tooLong, () => {
    endsMidLine = true;
  });
  const { head, ended, all } = await peek(lines, SAMPLE_LENGTH);
  const opening = head.join("");
  const dialect = guessDialect(opening, options);
  const { separator, quoting } = dialect;
  const sampler = new RowSplitter(name, dialect);
  const sample = mendSample(sampler.split(opening, ended, SAMPLE_ROWS), dialect);
  if (/^"?sep=./i.test(opening)) sample.shift();
  const { header, headerLine, firstLine, above } = findTableStart(name, sample, options);
  const width = header.length;
  const isData = ({ line }: Row): boolean => line >= firstLine;
  const stray = new Set(sampler.strayQuotes);
  const body = sample
    .filter((row) => isData(row) && !stray.has(row.line) && (row.cells.length > 1 || row.cells[0] !== ""))
    .map((row) => row.cells);
  const parsing = parsedAs("delimited", { encoding: text.encoding, separator, quoting, headerLine });
  const { notes } = text;

  async function* batches(): AsyncGenerator<Row[]> {
    splitter = new RowSplitter(name, dialect, findShape(body, width));
    let last: Row | undefined;
    for await (const piece of all) {
      const rows = splitter.split(piece, false).filter(isData);
      last = rows.at(-1) ?? last;
      yield rows;
    }
    const rest = splitter.split("", true).filter(isData);
    last = rest.at(-1) ?? last;
    // A stray quote that is never closed is followed by whole rows. A cut is not.
    const { unclosed } = splitter;
    if (unclosed && !rest.slice(1).some(({ cells }) => cells.length === width)) {
      const quotesItsCells = body.some((cells) => cells.some((cell) => cell.includes(SEPARATOR_CHARACTERS[separator])));
      if (!unclosed.isSound || (endsMidLine && quotesItsCells)) throw endsEarly(name, unclosed.line);
    }
    const isRegular = body.slice(0, -1).every((cells) => cells.length >= width);
    if (last && endsMidLine && isRegular && isPartOfRow(last.cells, width)) throw endsEarly(name, last.line);
    yield rest;
    parsing.encoding = text.encoding;
    const noteRepair = (lines: number[], fault: string): void => {
      if (lines.length > 0)
        notes.push(`${name}: ${countOf(lines.length, "row")} ${fault}; the first is on line ${lines[0]}.`);
    };
    noteRepair(splitter.strayQuotes, "had a stray quote, which was kept as text");
    noteRepair(splitter.rejoined, `had an unquoted ${separator} in the text, which was kept as text`);
  }

  return { name, parsing, header, above, batches: batches(), notes };
}

/** Where many texts hold unquoted commas, the table's shape shows only once they are put together. */
function mendSample(rows: Row[], { separator, padded }: Dialect): Row[] {
  if (padded || separator !== "comma") return rows;
  const mended = rows.map((row) => ({ ...row, cells: joinClauses(row.cells, ",") }));
  const widthsOf = (each: Row[]): number[] => each.map(({ cells }) => cells.length).filter((width) => width > 1);
  const countUsual = (widths: number[]): number => {
    const usual = commonest(widths);
    return widths.filter((width) => width === usual).length;
  };
  const [before, after] = [widthsOf(rows), widthsOf(mended)];
  // Some row must have the new width as typed. Otherwise the space merely starts a column's cells.
  const isAttested = before.includes(commonest(after) ?? 0);
  return isAttested && countUsual(after) > countUsual(before) ? mended : rows;
}

function isPartOfRow(cells: string[], width: number): boolean {
  return cells.length > 1 && cells.length < width && !isTotalsRow(cells);
}

function findShape(body: string[][], width: number): RowShape {
  const rows = body.filter((cells) => cells.length === width);
  const columns = profileColumns(rows, width).map((profile, column) => ({ ...profile, column }));
  const [text] = columns.toSorted((a, b) => b.meanWords - a.meanWords);
  const marker = columns.find(
    ({ kind, filled, column }) => kind === "category" && filled > 0.9 && column !== text.column,
  );
  return {
    width,
    textColumn: text.column,
    marker: marker ? { column: marker.column, keys: new Set(marker.labels.map(labelKey)) } : null,
  };
}
