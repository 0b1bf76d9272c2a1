import { isPlainName, isUsualName, labelNameScore } from "./column-names";
import { isWrittenDate } from "./dates";
import { InputError } from "./input-error";
import { isLabelWord, isMissingLabel, labelKey } from "./labels";
import { MAX_COLUMNS, tooManyColumns } from "./limits";
import { countWords, isNumeric, type Profile, profileColumns } from "./profile";
import type { ColumnOptions, ParseOptions } from "./read-options";
import { columnNames, commonest, isBlank, type Row } from "./rows";

/** Where a table starts among the rows of a file or a sheet. */
export interface TableStart {
  header: string[];
  /** 0 if there is no header. */
  headerLine: number;
  /** The rows from this line on are data. */
  firstLine: number;
  above: Row[];
}

/** How far down a header is looked for. */
const TOP_ROWS = 30;

export function findTableStart(name: string, sample: Row[], options: ParseOptions & ColumnOptions): TableStart {
  const rows = sample.filter((row) => !row.cells.every(isBlank));
  if (rows.length === 0) throw new InputError(`${name} is empty; choose a file with a text and a label in each row.`);
  if (rows.some((row) => row.cells.length > MAX_COLUMNS)) throw tooManyColumns(name);
  const width = commonest(rows.map((row) => row.cells.length).reverse()) ?? 1;

  const chosenNames = [...(options.textColumns ?? []), options.labelColumn ?? ""];
  const qualtricsStart = findQualtricsStart(rows, chosenNames, options.headerLine);
  if (qualtricsStart) return qualtricsStart;

  let start: { row: Row; isHeader: boolean };
  if (options.headerLine === undefined) {
    start = guessStart(rows, width, chosenNames);
  } else {
    const row = options.headerLine === 0 ? rows[0] : rows.find(({ line }) => line === options.headerLine);
    if (!row)
      throw new InputError(`No row starts on line ${options.headerLine} of ${name}; choose another header line.`);
    start = { row, isHeader: options.headerLine > 0 };
  }

  const { row, isHeader } = start;
  const body = rows.filter(({ line }) => line > row.line);
  // In a list, an empty first line is a row: it may be matched line by line with another file.
  const firstLine = isHeader ? row.line + 1 : width === 1 ? sample[0].line : row.line;
  return {
    header: isHeader ? alignHeader(row.cells, body, width) : new Array(width).fill(""),
    headerLine: isHeader ? row.line : 0,
    firstLine,
    above: rows.filter(({ line }) => line < row.line),
  };
}

/** Qualtrics writes up to three header rows: field ids, questions and import ids. The questions name the columns. */
function findQualtricsStart(rows: Row[], chosenNames: string[], headerLine?: number): TableStart | undefined {
  const isIdName = (cell: string): boolean => /^ResponseI[dD]$/.test(cell);
  const isImportRow = ({ cells }: Row): boolean => cells.some((cell) => /^\{\s*["']ImportId["']/.test(cell));
  const top = rows.slice(0, 3);
  const idRow = top.find(({ cells }) => cells.some(isIdName));
  const idColumn = idRow?.cells.findIndex(isIdName) ?? -1;
  const isResponse = ({ cells }: Row): boolean => /^R_\w+$/.test(cells[idColumn] ?? "");
  const lastIndex = top.findLastIndex(
    (row) => isImportRow(row) || (rows.some(isResponse) && !isResponse(row) && !isBlank(row.cells[idColumn] ?? "")),
  );
  const block = top.slice(0, lastIndex + 1);
  const countChosen = ({ cells }: Row): number =>
    columnNames(cells).filter((name) => chosenNames.includes(name)).length;
  const byPreference = [...block.filter((row) => !isImportRow(row)).reverse(), ...block.filter(isImportRow)];
  const header =
    headerLine === undefined
      ? byPreference.toSorted((a, b) => countChosen(b) - countChosen(a))[0]
      : block.find(({ line }) => line === headerLine);
  if (!header) return undefined;
  const above = block.filter((row) => row !== header);
  return { header: header.cells, headerLine: header.line, firstLine: block[lastIndex].line + 1, above };
}

/** R leaves the name of its column of row numbers out of the header. */
function alignHeader(header: string[], body: Row[], width: number): string[] {
  const isNumbered = ({ cells }: Row): boolean => /^\d+$/.test(cells[0]) && !isBlank(cells[width - 1] ?? "");
  const lacksFirst =
    header.length === width - 1 &&
    body.every((row) => row.cells.length === width && isNumbered(row)) &&
    new Set(body.map((row) => row.cells[0])).size === body.length &&
    !/id$|^$/i.test(header[0]);
  return lacksFirst ? ["", ...header] : header;
}

/** The header is the row least like the data, among those above the first row that is like it. */
function guessStart(rows: Row[], width: number, chosenNames: string[]): { row: Row; isHeader: boolean } {
  const chosen = chosenNames.filter((name) => !/^\d*$/.test(name)).map(labelKey);
  const isName = (cell: string): boolean => isUsualName(cell) || chosen.includes(labelKey(cell));
  const isSureName = (cell: string): boolean => isPlainName(cell) || chosen.includes(labelKey(cell));
  if (width === 1) return guessListStart(rows, isSureName);

  const body = rows.slice(Math.min(TOP_ROWS, Math.ceil(rows.length / 4))).map((row) => row.cells);
  const profiles = profileColumns(body, width);
  const usualFill = commonest(rows.map(countFilled).reverse()) ?? 1;
  let header: Row | undefined;
  let best = 0;
  let firstFull: Row | undefined;
  for (const row of rows.slice(0, TOP_ROWS)) {
    if (row === rows[0] && numbersItsColumns(row, profiles)) return { row, isHeader: true };
    if (countFilled(row) < Math.max(Math.min(2, usualFill), usualFill / 2)) {
      // A data frame's header leaves its first column blank.
      if (!(isBlank(row.cells[0]) && row.cells.some(isName))) continue;
    }
    firstFull ??= row;
    const score = row.cells.reduce((sum, cell, i) => sum + headerVote(cell, profiles[i], isName), 0);
    if (score < 0 && looksLikeData(row, profiles)) break;
    const shared = sharedClasses(row, rows, profiles);
    if (
      shared.includes(true) &&
      !row.cells.some((cell, i) => !shared[i] && isSureName(cell)) &&
      !namesItsClass(row, shared)
    )
      break;
    if (score > 0 && score >= best) [header, best] = [row, score];
  }
  if (header) return { row: header, isHeader: true };
  const first = rows.find((row) => row === firstFull || looksLikeData(row, profiles) || isBareText(row, profiles));
  return { row: firstFull && first ? first : rows[0], isHeader: false };
}

/** One column gives little to compare, and a text taken for a name would be lost: only a plain name counts. */
function guessListStart(rows: Row[], isName: (cell: string) => boolean): { row: Row; isHeader: boolean } {
  const [first, ...rest] = rows.map((row) => row.cells[0].trim());
  const headsNumbers = rest.length > 2 && !isNumeric(first) && rest.every(isNumeric);
  const isNumbered = first === "0" && rest.length > 2 && !rest.some(isNumeric);
  return { row: rows[0], isHeader: headsNumbers || isNumbered || isName(first) };
}

/** A data frame without names heads its columns 0, 1, 2, after a blank for its index. */
function numbersItsColumns({ cells }: Row, profiles: Profile[]): boolean {
  const names = cells[0] === "" ? cells.slice(1) : cells;
  return names.every((cell, i) => cell === String(i)) && profiles.some(({ kind }) => kind === "text");
}

/** Which cells are a class that another row has too. In a sorted file, a small class may appear only at the very top. */
function sharedClasses({ cells }: Row, rows: Row[], profiles: Profile[]): boolean[] {
  const others = rows.filter((other) => other.cells.some((cell, i) => cell !== cells[i]));
  return profiles.map(
    ({ kind }, i) =>
      kind === "category" && !isBlank(cells[i] ?? "") && others.some((other) => other.cells[i] === cells[i]),
  );
}

/** "Post Copy,toxic" above toxic and clean: the class is also a usual name for its column, and the other cell is no sentence. */
function namesItsClass({ cells }: Row, shared: boolean[]): boolean {
  const isLabelName = cells.every((cell, i) => !shared[i] || (labelNameScore(cell) ?? 0) >= 2);
  return isLabelName && cells.some((cell, i) => !shared[i] && isUsualName(cell) && !/ \p{Ll}/u.test(cell.trim()));
}

/** A row of the table that lacks its label, as opposed to a title on a line of its own. */
function isBareText({ cells }: Row, profiles: Profile[]): boolean {
  return cells.length === profiles.length && cells.every((cell, i) => isBlank(cell) || profiles[i].kind === "text");
}

function countFilled(row: Row): number {
  return row.cells.filter((cell) => !isBlank(cell)).length;
}

function isValueOf(cell: string, profile: Profile): boolean {
  const key = labelKey(cell);
  return profile.labels.some((label) => labelKey(label) === key);
}

function looksLikeData({ cells }: Row, profiles: Profile[]): boolean {
  return profiles.some((profile, i) => {
    const cell = cells[i] ?? "";
    return profile.kind === "category" ? isValueOf(cell, profile) : profile.numeric && isNumeric(cell);
  });
}

/** Positive if a cell is more like its column's name than like its values. */
function headerVote(cell: string, profile: Profile | undefined, isName: (cell: string) => boolean): number {
  if (isBlank(cell)) return 0;
  const key = labelKey(cell);
  if (isNumeric(key) || isWrittenDate(cell)) return -2;
  // Above zeros and ones, "spam" or "joy" is a name.
  if ((isLabelWord(key) && !profile?.numeric) || isMissingLabel(key)) return -2;
  const isShort = countWords(cell) <= 3 && !/[.!]$/.test(key);
  const named = isName(cell) ? 2 : 0;
  if (!profile || profile.kind === "empty") return named;
  if (profile.numeric || profile.kind === "date") return named + 2;
  if (profile.kind === "category") {
    // The fewer values a column has, the more a new one stands out.
    return named + (isValueOf(cell, profile) ? -2 : profile.variety < 0.02 ? 1.5 : 1);
  }
  if (profile.kind === "id") return named + (/[\d/]/.test(cell) ? -1 : 1);
  // A survey heads its columns with questions.
  if (!isShort) return named + (/[?:]$/.test(key) ? 0 : -1);
  return named + (profile.meanWords > 3 && (named > 0 || !/ \p{Ll}/u.test(cell.trim())) ? 0.5 : 0);
}
