import { type Chrono, de, en, es, fi, fr, it, ja, ko, nl, pt, ru, sv, uk, zh } from "chrono-node";
import { DATE_ORDERS, type DateOrder } from "./read-options";

export const DAY = 86_400_000;
/** Excel counts days from the end of 1899. */
const EXCEL_DAYS_TO_1970 = 25_569;
const MAX_DATE_LENGTH = 60;
const MAX_CACHE_SIZE = 50_000;

/** Tried in order until one parses the whole cell. A locale is slow to initialize, so it needs letters of its script. */
const LOCALES: [script: RegExp, parsers: Chrono[]][] = [
  [/\d/, [en.casual]],
  [/\p{sc=Latin}{3}|\dh\d/u, [de, fr, es, pt, it, nl, sv, fi].map((locale) => locale.casual)],
  [/\p{sc=Cyrillic}/u, [ru.casual, uk.casual]],
  [/\p{sc=Han}/u, [ja.casual, zh.casual]],
  [/\p{sc=Hangul}/u, [ko.casual]],
];

/** Formats that chrono has no parser for, each with the equivalent that it does parse. */
const REWRITES: [pattern: RegExp, replacement: string][] = [
  // ISO 8601 basic format
  [/^(\d{4})(\d\d)(\d\d)[T ](\d\d):?(\d\d):?(\d\d)/, "$1-$2-$3T$4:$5:$6"],
  // ISO 8601 month
  [/^((?:19|20)\d\d-\d\d)$/, "$1-01"],
  // Twitter and ctime, with the year last
  [/^\w{3} (\w{3}) +(\d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$/, "$1 $2 $4 $3"],
  // A zone's name, as Date.prototype.toString or the IANA database writes it
  [/ \([\p{L} ]{1,50}\)$|[ []\p{Lu}\p{L}+\/[\p{L}_/]+\]?$/u, ""],
  // Spreadsheet formats, which chrono parses only with English month names
  [/^(\d\d?)-(\p{L}{3,})-(\d\d)/u, "$1 $2 $3"],
  [/^\p{Script=Latin}{3,}\.? \d{4}$/u, "1 $&"],
  // Amazon's review dumps, which always put the month first
  [/^(0?[1-9]|1[0-2]) (\d\d?), (\d{4})$/, "$3/$1/$2"],
  // Korean and Hungarian numeric dates
  [/^(\d{4})\. (\d\d?)\. (\d\d?)\.?/, "$1/$2/$3"],
];

const YEAR_LAST = /^(\D*)(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d)/;
/** chrono would swap the month and day of such a date. */
const INVALID_MONTH = /^\d{4}[-/.](1[3-9]|[2-9]\d)/;
/** A cheap filter before the parsers: a four-digit year, or three fields that end in a two-digit one. */
const HAS_YEAR = /(?<!\d)(1[89]|2\d|99)\d\d(?!\d)|(?<!\d)\d\d?[-/. ]+\p{L}{3,10}[-/., ]+\d\d(?!\d)|\d\/\d\d?\/\d\d/u;
const CLOCK = /(?<![\d+:-])([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?/;

interface ParsedDate {
  /** The date and time as written, in milliseconds since 1970 as if they were UTC. NaN for no date. */
  localTime: number;
  offsetMs: number;
}

const NO_DATE: ParsedDate = { localTime: Number.NaN, offsetMs: 0 };
const cache = new Map<string, ParsedDate>();

/** Milliseconds since 1970, or NaN for no date. A time without a zone is taken as UTC. */
export function parseDate(cell: string, order: DateOrder | null): number {
  return readDate(cell, order, true);
}

/** The same for the day and hour as written, whatever the offset: 23:30 on Monday in California stays on Monday. */
export function parseLocalDate(cell: string, order: DateOrder | null): number {
  return readDate(cell, order, false);
}

function readDate(cell: string, order: DateOrder | null, useOffset: boolean): number {
  const text = cell.trim();
  const { localTime, offsetMs } = /^\d+(\.\d+)?$/.test(text)
    ? { localTime: parseNumericDate(text), offsetMs: 0 }
    : parseWrittenDate(text, order);
  const time = useOffset ? localTime - offsetMs : localTime;
  // Exports write the zero of Unix or Excel time, or the year 9999, where they have no date.
  const isPlaceholder = Math.abs(time) <= DAY || time < Date.UTC(1900, 0, 3) || time >= Date.UTC(9999, 0);
  return isPlaceholder ? Number.NaN : time;
}

/** True for a date in words or with separators, placeholders included. A bare number is not one. */
export function isWrittenDate(cell: string): boolean {
  const text = cell.trim();
  return DATE_ORDERS.some((order) => !Number.isNaN(parseWrittenDate(text, order).localTime));
}

/** Which of day and month comes first in a column: null if it has no date like 01/02/2024. */
export function findDateOrder(cells: Iterable<string>): DateOrder | "ambiguous" | null {
  let found: "ambiguous" | null = null;
  let dayFirst = 0;
  let monthFirst = 0;
  for (const cell of cells) {
    const match = YEAR_LAST.exec(cell);
    if (!match) continue;
    found = "ambiguous";
    if (Number(match[2]) > 12) dayFirst++;
    if (Number(match[3]) > 12) monthFirst++;
  }
  if (dayFirst > 0 === monthFirst > 0) return found;
  return dayFirst > 0 ? "day-first" : "month-first";
}

/** An Excel serial, `YYYYMMDD`, or epoch seconds or milliseconds. */
function parseNumericDate(text: string): number {
  const value = Number(text);
  if (value >= 20_000 && value < 80_000) return Math.round((value - EXCEL_DAYS_TO_1970) * DAY);
  if (value >= 1900_00_00 && value < 2100_00_00) {
    return parseWithChrono(text.replace(/^(\d{4})(\d\d)(\d\d).*/, "$1-$2-$3")).localTime;
  }
  if (value >= 1e8 && value < 5e9) return value * 1000;
  return value >= 1e11 && value < 5e12 ? value : Number.NaN;
}

function parseWrittenDate(cell: string, order: DateOrder | null): ParsedDate {
  if (cell.length > 2 * MAX_DATE_LENGTH || !/\d/.test(cell) || /^\d*[.,]?\d*$/.test(cell)) return NO_DATE;
  let text = REWRITES.reduce((rewritten, [pattern, replacement]) => rewritten.replace(pattern, replacement), cell);
  const fields = YEAR_LAST.exec(text);
  if (fields) {
    // chrono decides the order for each value, so it is given the column's order as month/day/year.
    const [match, prefix, first, second, year] = fields;
    const [month, day] = order === "day-first" ? [second, first] : [first, second];
    if (!order || Number(month) > 12) return NO_DATE;
    text = `${prefix}${month}/${day}/${year}${text.slice(match.length)}`;
  }
  if (text.length > MAX_DATE_LENGTH || !HAS_YEAR.test(text) || INVALID_MONTH.test(text)) return NO_DATE;
  const clock = CLOCK.exec(text);
  if (!clock) return parseWithChrono(text);
  // chrono is too slow to run on every row. Rounding the clock down, within its half of the day, leaves four cache keys a day.
  const [, hour, minute, second] = clock.map((field) => Number(field ?? 0));
  const baseHour = hour === 0 || hour === 12 ? hour : hour < 12 ? 1 : 13;
  const { localTime, offsetMs } = parseWithChrono(text.replace(CLOCK, `${String(baseHour).padStart(2, "0")}:00:00`));
  return { localTime: localTime + (((hour - baseHour) * 60 + minute) * 60 + second) * 1000, offsetMs };
}

function parseWithChrono(text: string): ParsedDate {
  let parsed = cache.get(text);
  if (parsed) return parsed;
  parsed = NO_DATE;
  for (const parser of LOCALES.flatMap(([script, parsers]) => (script.test(text) ? parsers : []))) {
    const [result] = parser.parse(text, { instant: new Date(0), timezone: 0 });
    const isWholeCell = result && !result.end && !/[\p{L}\d]/u.test(text.replace(result.text, ""));
    if (!isWholeCell || !result.start.isCertain("year") || !result.start.isCertain("month")) continue;
    const { start } = result;
    const [year, month, day, hour, minute, second, offset] = (
      ["year", "month", "day", "hour", "minute", "second", "timezoneOffset"] as const
    ).map((field) => (start.isCertain(field) ? (start.get(field) ?? 0) : 0));
    // A relative date such as "2000 days ago" does not contain its year.
    if (!text.includes(String(year).slice(-2))) continue;
    parsed = { localTime: Date.UTC(year, month - 1, day || 1, hour, minute, second), offsetMs: offset * 60_000 };
    break;
  }
  if (cache.size >= MAX_CACHE_SIZE) cache.clear();
  cache.set(text, parsed);
  return parsed;
}
