import { version } from "../../package.json";
import type { Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import { hashDataset } from "./data-hash";
import { type DataSummary, type InputFile, type Inspection, inspectData, type ReadOptions } from "./inspect";

/** What was stored about the rows that an earlier version read. The hash decides, if there is one. */
export interface StoredRows {
  dataHash?: string;
  rowCount?: number;
  classCount?: number;
}

/** These bound the search on files that are simply other data. */
const MAX_SHEET_COMBINATIONS = 32;
const MAX_COLUMN_CANDIDATES = 100;
const MAX_SEARCHED_ROWS = 2_000_000;

/** Of a settings file or a model's report. */
export interface RunOrigin {
  dataHash?: string;
  labVersion?: string;
}

/** Recovers the read options of a run that another version made. This version's guesses need no recovery. */
export async function migrateReadOptions(
  files: InputFile[],
  options: ReadOptions,
  { dataHash, labVersion }: RunOrigin,
): Promise<ReadOptions> {
  return dataHash && labVersion !== version ? recoverReadOptions(files, options, { dataHash }) : options;
}

/**
 * `options`, with the sheet and the columns pinned where today's guesses no longer give the `stored` rows. They are
 * returned unchanged if they give those rows already, or if no choice does.
 */
export async function recoverReadOptions(
  files: InputFile[],
  options: ReadOptions,
  stored: StoredRows,
): Promise<ReadOptions> {
  let searchedRowCount = 0;
  async function inspectCandidate(candidate: ReadOptions): Promise<{ isMatch: boolean; summary?: DataSummary }> {
    const inspection: Inspection | undefined = await inspectData(files, candidate).catch((error) =>
      error instanceof InputError ? undefined : Promise.reject(error),
    );
    const { dataset, summary } = inspection ?? {};
    searchedRowCount += summary?.rows ?? 0;
    return { isMatch: dataset ? await hasStoredRows(dataset, stored) : false, summary };
  }

  const guessed = await inspectCandidate(options);
  if (guessed.isMatch) return options;
  // A chosen column that today's sheet lacks is refused, which leaves no summary to list the sheets.
  const { summary } = guessed.summary ? guessed : await inspectCandidate({});
  if (!summary) return options;

  const columnCandidates = guessed.summary ? [listColumnCandidates(options, summary)] : [];
  for (const candidate of listSheetCandidates(options, summary)) {
    const result = await inspectCandidate(candidate);
    if (result.isMatch) return candidate;
    if (result.summary) columnCandidates.push(listColumnCandidates(candidate, result.summary));
  }
  const ranked = columnCandidates.flatMap((list) => list.map((candidate, rank) => ({ candidate, rank })));
  for (const { candidate } of ranked.sort((a, b) => a.rank - b.rank).slice(0, MAX_COLUMN_CANDIDATES)) {
    if (searchedRowCount > MAX_SEARCHED_ROWS) break;
    if ((await inspectCandidate(candidate)).isMatch) return candidate;
  }
  return options;
}

async function hasStoredRows(dataset: Dataset, { dataHash, rowCount, classCount }: StoredRows): Promise<boolean> {
  if (dataHash) return (await hashDataset(dataset, async () => {})) === dataHash;
  return dataset.texts.length === rowCount && dataset.classes.length + dataset.unseenClasses.length === classCount;
}

/** Each choice of one sheet for every workbook whose sheet `options` leaves open. */
function listSheetCandidates(options: ReadOptions, { files }: DataSummary): ReadOptions[] {
  const workbooks = files.filter(
    ({ name, sheets }) => sheets.length > 1 && (options.files?.[name]?.sheet ?? options.sheet) === undefined,
  );
  let candidates = workbooks.length > 0 ? [options] : [];
  for (const { name, sheets } of workbooks) {
    const pinSheet = (base: ReadOptions, sheet: string): ReadOptions =>
      files.length === 1
        ? { ...base, sheet }
        : { ...base, files: { ...base.files, [name]: { ...base.files?.[name], sheet } } };
    candidates = candidates.flatMap((base) => sheets.map((sheet) => pinSheet(base, sheet)));
    candidates = candidates.slice(0, MAX_SHEET_COMBINATIONS);
  }
  return candidates;
}

/** Other choices of the columns that `options` leaves open. Those that change one column come first. */
function listColumnCandidates(options: ReadOptions, summary: DataSummary): ReadOptions[] {
  const listColumns = (kinds: string[], guessed: string | null): string[] =>
    kinds.flatMap((kind) =>
      summary.columns.filter((column) => column.kind === kind && column.name !== guessed).map(({ name }) => name),
    );
  const [[text], label] = [summary.textColumns, summary.labelColumn];
  const texts = options.textColumns ? [] : listColumns(["text", "category"], text);
  const labels = options.labelColumn ? [] : listColumns(["category", "number"], label);
  return [
    ...labels.map((labelColumn) => ({ labelColumn })),
    ...texts.map((name) => ({ textColumns: [name] })),
    ...texts.flatMap((name) =>
      labels.filter((other) => other !== name).map((labelColumn) => ({ textColumns: [name], labelColumn })),
    ),
  ].map((columns) => ({ ...options, ...columns }));
}
