import { zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { InputError } from "../input-error";
import { cutOff } from "../limits";
import type { RowOptions } from "../read-options";
import { cellText, isBlank, parsedAs, type RowStream } from "../rows";
import { quote, quoteList } from "../wording";
import { readGrid } from "./grid";
import { chooseSheets, describeSheet, mergeSheets, type Sheet } from "./sheets";

const NAME_SEPARATOR = " + ";
/** The day on which a time without a date falls. */
const EXCEL_EPOCH = "1899-12-30T";

/** Takes the workbook's unpacked parts. Without `options.sheet`, the best sheet is merged with those like it. */
export async function readXlsx(
  name: string,
  parts: Record<string, Uint8Array>,
  options: RowOptions,
): Promise<RowStream> {
  const grids = await parseGrids(name, parts);
  const names = [...grids.keys()];
  const readSheet = (sheet: string, sheetOptions: RowOptions): RowStream =>
    readGrid(name, grids.get(sheet) ?? [], parsedAs("xlsx", { sheet, sheets: names }), sheetOptions);
  const requested = options.sheet;
  const selected =
    names.find((sheet) => sheet.toLowerCase() === requested?.toLowerCase()) ?? names[Number(requested) - 1];
  const filled = names.filter((sheet) =>
    grids.get(sheet)?.some((row) => !row.every((cell) => isBlank(cellText(cell)))),
  );
  if (selected !== undefined) return readSheet(selected, options);
  const mergedNames = requested?.split(NAME_SEPARATOR);
  if (mergedNames && !mergedNames.every((sheet) => filled.includes(sheet)))
    throw new InputError(`${name} has no sheet ${quote(requested ?? "")}; choose one of ${quoteList(names)}.`);
  if (filled.length < 2) return readSheet(filled[0] ?? names[0], options);

  const sheets: Sheet[] = [];
  for (const sheet of mergedNames ?? filled) {
    // A chosen header line is for the sheets of data. A cover sheet may have no such row.
    const hasHeaderRow = !options.headerLine || grids.get(sheet)?.[options.headerLine - 1]?.some(Boolean);
    const rows = readSheet(sheet, hasHeaderRow ? options : { ...options, headerLine: undefined });
    sheets.push(await describeSheet(sheet, rows, options));
  }
  const chosen = chooseSheets(sheets, !options.mayBeList);
  const merged = mergedNames ? sheets : sheets.filter((sheet) => chosen.includes(sheet));
  const rows = mergeSheets(chosen[0], merged);
  const readNames = merged.map((sheet) => sheet.name);
  const sheet = readNames.join(NAME_SEPARATOR);
  const unread = filled.filter((each) => !readNames.includes(each));
  const summary = merged.length > 1 ? `sheets ${quoteList(readNames)} were merged` : `sheet ${quote(sheet)} was read`;
  return {
    ...rows,
    parsing: { ...rows.parsing, sheet },
    notes: mergedNames ? [] : [`${name}: the ${summary}${unread.length > 0 ? `, not ${quoteList(unread)}` : ""}.`],
  };
}

async function parseGrids(name: string, parts: Record<string, Uint8Array>): Promise<Map<string, unknown[][]>> {
  // Stored without compression, the parts are not unpacked a second time, out of reach of the size limit.
  const stored = zipSync(parts, { level: 0 });
  // An id of more than 15 digits would be rounded as a number.
  const parseNumber = (text: string): string | number => (/^-?\d{16,}$/.test(text) ? text : Number(text));
  const workbook = await readWorkbook(stored.buffer as ArrayBuffer, { trim: false, parseNumber }).catch(() => {
    throw cutOff(name);
  });
  // A chart sheet has no data.
  return new Map(workbook.map(({ sheet, data = [] }) => [sheet, data.map((row) => row.map(restoreTime))]));
}

/** The library floors a serial to milliseconds, which turns 14:22:10 into 14:22:09.999. */
function restoreTime(value: unknown): unknown {
  if (!(value instanceof Date)) return value;
  const time = value.getUTCMilliseconds() === 999 ? new Date(value.getTime() + 1) : value;
  const text = time.toJSON();
  return text?.startsWith(EXCEL_EPOCH) ? text.slice(EXCEL_EPOCH.length).replace(/(\.000)?Z$/, "") : time;
}
