import { labelNameScore } from "../column-names";
import { roleInName } from "../file-names";
import { findColumn, findColumnByName, gatherEvidence, rankLabelColumns, rankTextColumns } from "../guess-columns";
import { areLabelWords } from "../labels";
import { countWords } from "../profile";
import type { RowOptions } from "../read-options";
import { inBatches, isBlank, type Row, type RowStream, SAMPLE_ROWS } from "../rows";
import { cellsOf, readTable, sampleRows, type Table } from "../table";

/** A sheet's table and what its columns seem to hold. */
export interface Sheet {
  name: string;
  table: Table;
  /** The names of its text column and, if it is named or filled like one, of its label column. */
  keyColumns: string[];
  /** 2 for a column that is named or filled like a label, 1 for any other categorical one, 0 for none. */
  labelStrength: number;
  /** How many of the user's chosen columns it has. */
  chosenCount: number;
  textRowCount: number;
}

const DEFAULT_SHEET_NAME = /^(sheet|tabelle|feuil|hoja|foglio|planilha|blad|лист|page) ?\d+$/i;
const DOCUMENTATION_NAME = /^(notes?|read ?me|about|info|instructions|cover|legend)$/i;

export async function describeSheet(name: string, rows: RowStream, options: RowOptions): Promise<Sheet> {
  const table = await readTable(rows, Number.POSITIVE_INFINITY);
  const { columns } = table;
  const evidence = gatherEvidence(columns, sampleRows(table, SAMPLE_ROWS));
  const [text] = rankTextColumns(evidence, []);
  const [label] = rankLabelColumns(evidence, [text]);
  let textRowCount = 0;
  for (let row = 0; row < table.length; row++) {
    if (cellsOf(table, row).some((cell) => countWords(cell) > 2)) textRowCount++;
  }
  const hasLabels = textRowCount > 0 && text !== undefined && evidence.profiles[label]?.kind === "category";
  const isPlainLabel =
    hasLabels && ((labelNameScore(columns[label]) ?? 0) >= 2 || areLabelWords(evidence.profiles[label].labels));
  const chosen = [...(options.textColumns ?? []), options.labelColumn ?? ""];
  return {
    name,
    table,
    keyColumns: [columns[text ?? 0], ...(isPlainLabel ? [columns[label]] : [])],
    labelStrength: Number(hasLabels) + Number(isPlainLabel),
    chosenCount: chosen.filter((column) => findColumn(columns, column) >= 0).length,
    textRowCount,
  };
}

/** The best sheet, then the others with its columns. Labels count unless the texts are only to be scored. */
export function chooseSheets(sheets: Sheet[], needsLabels: boolean): Sheet[] {
  const [best, ...others] = sheets.toSorted(
    (a, b) =>
      b.chosenCount - a.chosenCount ||
      (needsLabels ? b.labelStrength - a.labelStrength : 0) ||
      b.textRowCount - a.textRowCount ||
      b.table.length - a.table.length,
  );
  const chosen = [best];
  const alike = others.filter((sheet) => isAlike(best, sheet));
  if (alike.length === 0) return chosen;
  const seenRows = new Set(getRowKeys(best, best.table.columns));
  for (const sheet of alike) {
    // A filtered view or a backup of the sheets already chosen would count its rows twice.
    const keys = getRowKeys(sheet, best.table.columns);
    if (keys.every((key) => seenRows.has(key))) continue;
    chosen.push(sheet);
    for (const key of keys) seenRows.add(key);
  }
  return chosen;
}

function isAlike(best: Sheet, { name, table, keyColumns, textRowCount }: Sheet): boolean {
  const [expected, actual] = [best.table, table].map(({ header }) =>
    header.filter((cell) => !isBlank(cell)).map((cell) => cell.trim().toLowerCase()),
  );
  if (expected.length === 0) {
    const hasSameShape = table.columns.length === best.table.columns.length && `${keyColumns}` === `${best.keyColumns}`;
    return actual.length === 0 && hasSameShape && textRowCount > 2 && !DOCUMENTATION_NAME.test(name);
  }
  if (best.keyColumns.length > 1) return best.keyColumns.every((column) => findColumn(table.columns, column) >= 0);
  return expected.length === actual.length && expected.every((column) => actual.includes(column));
}

/** A sheet's rows with their cells in the order of `columns`. */
function alignRows({ table }: Sheet, columns: string[]): Row[] {
  const indexes = columns.map((column) => findColumnByName(table.columns, column));
  return Array.from({ length: table.length }, (_, row) => ({
    line: table.line(row),
    cells: indexes.map((index) => (index < 0 ? "" : table.cell(row, index))),
  }));
}

function getRowKeys(sheet: Sheet, columns: string[]): string[] {
  return alignRows(sheet, columns)
    .filter(({ cells }) => !cells.every(isBlank))
    .map(({ cells }) => cells.join("\t"));
}

/** One table of `sheets`, in their order. Several get a last column with the sheet's name, which may be the label. */
export function mergeSheets(best: Sheet, sheets: Sheet[]): RowStream {
  const { name, parsing } = best.table;
  const columns = [...best.table.columns];
  for (const { table } of sheets) columns.push(...table.columns.filter((each) => findColumnByName(columns, each) < 0));
  const header = columns.map((column, i) => best.table.header[i] ?? column);
  const above = sheets.flatMap(({ table }) => table.above);
  if (sheets.length === 1)
    return { name, parsing, header, above, batches: inBatches(alignRows(best, columns)), notes: [] };

  const names = sheets.map((sheet) => sheet.name);
  const rows = sheets.flatMap((sheet) =>
    alignRows(sheet, columns).map(({ line, cells }) => ({
      line,
      cells: [...cells, cells.every(isBlank) ? "" : sheet.name],
    })),
  );
  const isSheetPerClass = areLabelWords(names)
    ? best.labelStrength < 2 || (labelNameScore(best.keyColumns[1]) ?? 0) < 4
    : best.labelStrength === 0 && !names.some((each) => DEFAULT_SHEET_NAME.test(each) || roleInName(each));
  return {
    name,
    parsing,
    header: [...header, "sheet"],
    above,
    batches: inBatches(rows),
    notes: [],
    nativeColumnCount: best.table.columns.length,
    labelCandidates: isSheetPerClass ? [columns.length] : [...columns.keys()],
  };
}
