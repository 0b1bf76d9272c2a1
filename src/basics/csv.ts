import Papa from "papaparse";

/** A signed number or percentage, or a placeholder such as "-" or "---". A spreadsheet evaluates neither. */
const LITERAL = String.raw`[+-][.,]?\d[\d.,]*(?:e[+-]?\d+|%)?$|[+-]+$`;
/** "@" can only call something with a bracket, pipe or backslash, so a plain mention is left unchanged. */
const FORMULA = new RegExp(String.raw`^(?!${LITERAL})(?:[=+\-\t\r]|@.*[()[\]（|\\])`, "is");

/** Rows of CSV, each ended. A cell that a spreadsheet would run gets an apostrophe in front, which keeps it text. */
export function toCsv(rows: string[][]): string {
  return rows.length === 0 ? "" : `${Papa.unparse(rows, { newline: "\n", escapeFormulae: FORMULA })}\n`;
}

/** How many of the cells `toCsv` prefixes with an apostrophe. */
export function countEscapedCells(rows: string[][]): number {
  return rows.reduce((count, cells) => count + cells.filter((cell) => FORMULA.test(cell)).length, 0);
}

/** A download. Its byte order mark makes Excel read it as UTF-8. */
export function csvFile(pieces: BlobPart[], stem: string): File {
  return new File(["\ufeff", ...pieces], `${stem}.csv`, { type: "text/csv" });
}

/** A file's name without its folder or ending, to name an export after. */
export function stemOf(name: string): string {
  return name.replace(/^.*[/\\]|(\.\w+)?(\.gz)?$/g, "");
}
