import { InputError } from "../data/input-error";
import type { OutputCell, OutputTable } from "./output-table";

export const SPREADSHEET_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

const MAX_ROWS = 1_048_576;
const MAX_COLUMNS = 16_384;
const MAX_CELL_LENGTH = 32_767;

/** Excel's General format shows longer numbers rounded or in scientific notation. */
const MAX_NUMBER_LENGTH = 11;
const CANONICAL_NUMBER = /^(?:0|-?[1-9]\d*|-?(?:0|[1-9]\d*)\.\d*[1-9])$/;

const MIN_COLUMN_WIDTH = 10;
const MAX_COLUMN_WIDTH = 80;

/** An XML parser would normalize a literal carriage return to a line feed. */
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };
/** Markup, characters that XML 1.0 forbids, and text that looks like an `_xHHHH_` escape (ECMA-376, ST_Xstring). */
const NEEDS_ESCAPE = /[&<>\p{Cs}\ufffe\uffff]|[^\P{Cc}\t\n\x7f-\x9f]|_(?=x[\dA-Fa-f]{4})/gu;

function escapeText(text: string): string {
  return text.replace(
    NEEDS_ESCAPE,
    (character) => ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}

export function createLimitError(cause: string): InputError {
  return new InputError(`The table does not fit in an Excel workbook, as ${cause}: save it as CSV instead.`);
}

function getColumnLetters(index: number): string {
  return (index >= 26 ? getColumnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

/** True if a numeric cell reads back as this same text, unlike "007", "1.50" or a 19-digit id. */
function isExactNumber(text: string): boolean {
  return text.length <= MAX_NUMBER_LENGTH && CANONICAL_NUMBER.test(text) && String(Number(text)) === text;
}

function serializeRow(cells: OutputCell[], rowNumber: number, numericColumns: boolean[]): string {
  if (rowNumber > MAX_ROWS) throw createLimitError(`it has more than ${MAX_ROWS.toLocaleString("en")} rows`);
  if (cells.length > MAX_COLUMNS)
    throw createLimitError(`it has more than ${MAX_COLUMNS.toLocaleString("en")} columns`);
  const elements = cells.map((cell, index) => {
    if (cell === null || cell === "") return "";
    const reference = `${getColumnLetters(index)}${rowNumber}`;
    if (typeof cell === "number" || (numericColumns[index] && isExactNumber(cell))) {
      return `<c r="${reference}"><v>${cell}</v></c>`;
    }
    if (cell.length > MAX_CELL_LENGTH) {
      throw createLimitError(`cell ${reference} has more than ${MAX_CELL_LENGTH.toLocaleString("en")} characters`);
    }
    return `<c r="${reference}" t="inlineStr"><is><t xml:space="preserve">${escapeText(cell)}</t></is></c>`;
  });
  return `<row r="${rowNumber}">${elements.join("")}</row>`;
}

/** A column is numeric only if its whole sample is: sums would silently skip the cells that stayed text. */
function inspectColumns(header: string[], sample: OutputCell[][]): { numericColumns: boolean[]; widths: number[] } {
  const columnCount = Math.max(1, header.length, sample[0]?.length ?? 0);
  const columns = Array.from({ length: columnCount }, (_, index) =>
    sample.map((cells) => cells[index]).filter((cell) => typeof cell === "string"),
  );
  return {
    numericColumns: columns.map((cells) => cells.every((cell) => cell === "" || isExactNumber(cell))),
    widths: columns.map((cells, index) => {
      const longest = cells.reduce((length, cell) => Math.max(length, cell.length), header[index]?.length ?? 0);
      return Math.min(MAX_COLUMN_WIDTH, Math.max(MIN_COLUMN_WIDTH, longest + 2));
    }),
  };
}

/** The XML of one worksheet. Text is stored as inline strings, which are never evaluated and need no shared table. */
export async function* serializeWorksheet({ headerRows, batches }: OutputTable): AsyncGenerator<string> {
  let numericColumns: boolean[] | undefined;
  let rowCount = 0;
  function serializeStart(sample: OutputCell[][]): string {
    const layout = inspectColumns(headerRows.at(-1) ?? [], sample);
    numericColumns = layout.numericColumns;
    const columns = layout.widths.map(
      (width, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`,
    );
    const header = headerRows.map((cells) => serializeRow(cells, ++rowCount, []));
    return `<worksheet xmlns="${SPREADSHEET_NAMESPACE}"><cols>${columns.join("")}</cols><sheetData>${header.join("")}`;
  }

  for await (const rows of batches) {
    if (!numericColumns) yield serializeStart(rows);
    yield rows.map((cells) => serializeRow(cells, ++rowCount, numericColumns ?? [])).join("");
  }
  if (!numericColumns) yield serializeStart([]);
  yield "</sheetData></worksheet>";
}
