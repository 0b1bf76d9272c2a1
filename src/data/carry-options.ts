import type { Source } from "./choose-columns";
import { correctionsIn, markOf } from "./corrections";
import { findColumn } from "./guess-columns";
import { labelKey } from "./labels";
import type { Correction, ReadOptions } from "./read-options";
import type { DataSummary } from "./summary";
import type { Table } from "./table";

/** One choice of a column, with the options that depend on it. With `file`, it is that file's override. */
export interface ColumnSetting {
  option: (typeof COLUMN_OPTIONS)[number];
  columns: string[];
  file?: string;
  dependents?: Pick<ReadOptions, "labels" | "splitByDate">;
}

export interface CarriedOptions {
  options: ReadOptions;
  /** Settings whose columns the new tables lack. They apply again when a later parse has those columns. */
  suspended: ColumnSetting[];
}

/** One file under the old and the new `ParseOptions`. */
interface TablePair {
  before: Table;
  after: Table;
}

const COLUMN_OPTIONS = ["textColumns", "labelColumn", "dateColumn", "groupColumn"] as const;

function hasSameLayout({ before, after }: TablePair): boolean {
  return before.columns.length === after.columns.length && before.parsing.sheet === after.parsing.sheet;
}

/** Matches by name, or else by index: another encoding or header line renames a column without moving it. */
function mapColumn(pair: TablePair, column: string): string | undefined {
  if (findColumn(pair.after.columns, column) >= 0) return column;
  return hasSameLayout(pair) ? pair.after.columns[findColumn(pair.before.columns, column)] : undefined;
}

/** Separates the options that name columns from the rest. A guessed column counts as chosen once options depend on it. */
function extractSettings(options: ReadOptions, summary: DataSummary): [ColumnSetting[], ReadOptions] {
  const { labels, splitByDate, ...remaining } = structuredClone(options);
  if (labels || options.corrections?.length) remaining.labelColumn ??= summary.labelColumn ?? undefined;
  if (splitByDate) remaining.dateColumn ??= summary.date?.column;
  const dependents = { labelColumn: { labels }, dateColumn: { splitByDate }, textColumns: {}, groupColumn: {} };
  const scopes: [string | undefined, ReadOptions][] = [
    [undefined, remaining],
    ...Object.entries(remaining.files ?? {}),
  ];
  const settings: ColumnSetting[] = [];
  for (const [file, scope] of scopes) {
    for (const option of COLUMN_OPTIONS) {
      const columns = [scope[option] ?? []].flat();
      if (columns.length > 0) settings.push({ option, columns, file, dependents: file ? {} : dependents[option] });
      delete scope[option];
    }
  }
  return [settings, remaining];
}

/** Another encoding changes the cells by which label mappings and corrections are keyed. Rows are matched by index. */
function rekeyLabels(options: ReadOptions, { before, after }: TablePair, label: number): ReadOptions {
  const cellsByKey = new Map<string, string[]>();
  const seenCells = new Set<string>();
  for (let row = 0; row < after.length; row++) {
    const cell = after.cell(row, label);
    if (seenCells.has(cell)) continue;
    seenCells.add(cell);
    const oldKey = labelKey(before.cell(row, label));
    if (oldKey !== labelKey(cell)) cellsByKey.set(oldKey, [...(cellsByKey.get(oldKey) ?? []), cell.trim()]);
  }
  const translate = (value: string): string[] => cellsByKey.get(labelKey(value)) ?? [value];
  const rekeyed = Object.entries(options.labels ?? {})
    .filter(([value]) => cellsByKey.has(labelKey(value)))
    .flatMap(([value, target]) => translate(value).map((cell) => [cell, target && translate(target)[0]]));

  const toSource = (table: Table): Source => ({ table, role: "train", text: [], label });
  const replacements = new Map<Correction, Correction>();
  for (const [row, correction] of correctionsIn(toSource(before), options.corrections ?? [])) {
    replacements.set(correction, { ...markOf(toSource(after), row), label: translate(correction.label)[0] });
  }
  return {
    ...options,
    // The old keys stay, as another file may still have them.
    labels: options.labels && { ...options.labels, ...Object.fromEntries(rekeyed) },
    corrections: options.corrections?.map((correction) => replacements.get(correction) ?? correction),
  };
}

/**
 * Adapts the columns, label mapping and corrections in `options` to files that were parsed again, as with another
 * encoding or sheet. `summary` describes `oldTables`.
 */
export function carryOptions(
  { options, suspended }: CarriedOptions,
  summary: DataSummary,
  oldTables: Table[],
  newTables: Table[],
): CarriedOptions {
  const pairs = newTables.map((after) => ({
    before: oldTables.find(({ name }) => name === after.name) ?? after,
    after,
  }));
  const findPair = (name?: string): TablePair | undefined => pairs.find(({ after }) => after.name === name);
  const mainPair = findPair(summary.firstRows[0]?.file) ?? pairs[0];

  const [settings, remaining] = extractSettings(options, summary);
  const carried: CarriedOptions = { options: remaining, suspended: [] };
  for (const setting of [...settings, ...suspended]) {
    const { option, file, dependents } = setting;
    const pair = file === undefined ? mainPair : findPair(file);
    const columns = setting.columns.flatMap((column) => (pair && mapColumn(pair, column)) ?? []);
    const scope: ReadOptions | undefined = file === undefined ? remaining : remaining.files?.[file];
    // Every file must have the group column.
    const isMissing =
      columns.length < setting.columns.length ||
      (option === "groupColumn" && newTables.some((table) => findColumn(table.columns, columns[0]) < 0));
    if (isMissing) carried.suspended.push(setting);
    else if (scope && scope[option] === undefined) {
      Object.assign(scope, dependents, { [option]: option === "textColumns" ? columns : columns[0] });
    }
  }

  for (const { name, columns, labelColumn } of remaining.labels || remaining.corrections ? summary.files : []) {
    const pair = findPair(name);
    if (pair && labelColumn !== null && hasSameLayout(pair) && pair.before.length === pair.after.length) {
      carried.options = rekeyLabels(carried.options, pair, columns.indexOf(labelColumn));
    }
  }
  return carried;
}
