import type { ColumnChoice } from "./choose-columns";
import { ROLES, TEST_SHARE, VALIDATION_SHARE } from "./dataset";
import { findDateOrder, parseDate } from "./dates";
import { guessDateColumn, requireColumn } from "./guess-columns";
import { InputError } from "./input-error";
import type { Ledger } from "./ledger";
import type { ReadOptions } from "./read-options";
import type { DateSummary } from "./summary";
import { columnOf } from "./table";
import { quote } from "./wording";

/** The order of day and month is decided once, for the whole column. */
export function describeDates({ main, sources, evidence }: ColumnChoice, options: ReadOptions): DateSummary | null {
  const { name, columns } = main.table;
  const index =
    options.dateColumn === undefined ? guessDateColumn(evidence) : requireColumn(name, columns, options.dateColumn);
  if (index === undefined) return null;
  const column = columns[index];
  function* cells(): Generator<string> {
    for (const { table } of sources)
      if (table.columns.includes(column)) yield* columnOf(table, table.columns.indexOf(column));
  }
  const found = findDateOrder(cells());
  const order = found && (options.dateOrder ?? (found === "ambiguous" ? null : found));
  return { column, order, ambiguous: found === "ambiguous" && order === null };
}

/** Looks a column up once for each table. */
function cellReader(ledger: Ledger, column: string): (source: Ledger["sources"][number], row: number) => string {
  const indexes = new Map(ledger.sources.map(({ table }) => [table, requireColumn(table.name, table.columns, column)]));
  return ({ table }, row) => table.cell(row, indexes.get(table) ?? 0);
}

/** At `TEST_SHARE`, this leaves 100 test rows. */
const MIN_WINDOW_ROWS = 500;

/**
 * The fraction of all rows, newest first, that the held-out parts are sized by: twice the rows from the added file's
 * median date on. That is the file's own size if it follows the others, and everything if it is no newer than they are.
 */
function getWindowFraction(sortedTimes: Float64Array, addedTimes: number[]): number {
  if (addedTimes.length === 0) return 1;
  const median = Float64Array.from(addedTimes).sort()[addedTimes.length >> 1];
  const windowRowCount = 2 * (sortedTimes.length - sortedTimes.indexOf(median));
  return Math.min(1, Math.max(MIN_WINDOW_ROWS, windowRowCount) / sortedTimes.length);
}

/** Makes the newest rows the test part, and those just before them the validation part. One moment stays on one side. */
export function assignRolesByDate(ledger: Ledger, date: DateSummary | null, options: ReadOptions): void {
  if (!date) throw new InputError("No column of dates was found to split by; choose one.");
  if (date.ambiguous) {
    throw new InputError(
      `Day and month cannot be told apart in ${quote(date.column)}; choose the date order, day-first or month-first.`,
    );
  }
  if (options.groupColumn !== undefined || ledger.sources.some(({ role }) => role !== "train")) {
    throw new InputError(
      "A split by date cannot be combined with groups or with separate test files; choose one of them.",
    );
  }
  const cellOf = cellReader(ledger, date.column);
  const times = new Float64Array(ledger.length).fill(Number.NaN);
  const addedTimes: number[] = [];
  ledger.forEachInUse((entry, source, row) => {
    times[entry] = parseDate(cellOf(source, row), date.order);
    if (Number.isNaN(times[entry])) ledger.skip(entry, "no date");
    else if (source.table.name === options.dateSplitFile) addedTimes.push(times[entry]);
  });
  const sorted = times.filter((time) => !Number.isNaN(time)).sort();
  const windowFraction = getWindowFraction(sorted, addedTimes);
  const testFrom = sorted[Math.floor(sorted.length * (1 - TEST_SHARE * windowFraction))];
  const earlier = sorted.indexOf(testFrom);
  const validationFrom = sorted[Math.floor(earlier * (1 - VALIDATION_SHARE * windowFraction))];
  if (!(validationFrom > sorted[0])) {
    throw new InputError(
      `${quote(date.column)} has too few different dates to split by; choose another column or split at random.`,
    );
  }
  ledger.forEachInUse((entry) => {
    const role = times[entry] >= testFrom ? "test" : times[entry] >= validationFrom ? "validation" : "train";
    ledger.roles[entry] = ROLES.indexOf(role);
  });
}

/** For each row in use, the first such row with the same value in the column. A blank cell joins nothing. */
export function readGroups(ledger: Ledger, column: string): Int32Array {
  const cellOf = cellReader(ledger, column);
  const firstRows = new Map<string, number>();
  const groups: number[] = [];
  ledger.forEachInUse((_, source, row) => {
    const value = cellOf(source, row).trim();
    if (value && !firstRows.has(value)) firstRows.set(value, groups.length);
    groups.push(firstRows.get(value) ?? groups.length);
  });
  return Int32Array.from(groups);
}
