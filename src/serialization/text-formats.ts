import { countEscapedCells, toCsv } from "../basics/csv";
import { countOf } from "../data/wording";
import { getColumnNames, type OutputCell, type OutputTable } from "./output-table";

const CSV_DECIMALS = 6;

function formatCsvCell(cell: OutputCell): string {
  return typeof cell === "number" ? cell.toFixed(CSV_DECIMALS) : (cell ?? "");
}

/** CSV cannot mark a cell as text, so some cells are changed. `onNotice` is called at the end with their count. */
export async function* serializeCsv(table: OutputTable, onNotice: (message: string) => void): AsyncGenerator<string> {
  let escapedCount = countEscapedCells(table.headerRows);
  yield toCsv(table.headerRows);
  for await (const batch of table.batches) {
    const rows = batch.map((cells) => cells.map(formatCsvCell));
    escapedCount += countEscapedCells(rows);
    yield toCsv(rows);
  }
  if (escapedCount > 0) {
    onNotice(
      `In the CSV, ${countOf(escapedCount, "cell")} that a spreadsheet would run as a formula got an apostrophe in front. A workbook (.xlsx) keeps every cell unchanged.`,
    );
  }
}

export async function* serializeJsonLines(table: OutputTable): AsyncGenerator<string> {
  for await (const rows of table.batches) {
    // Not an object, which would move integer-like keys to the front.
    const keys = getColumnNames(table, rows).map((name) => JSON.stringify(name));
    yield rows.map((cells) => `{${cells.map((cell, i) => `${keys[i]}:${JSON.stringify(cell)}`).join(",")}}\n`).join("");
  }
}
