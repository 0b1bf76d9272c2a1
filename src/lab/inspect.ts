import type { Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import { type Inspection, inspectTables } from "../data/inspection";
import { loadTables } from "../data/load-tables";
import type { InputFile, ReadOptions } from "../data/read-options";

export { csvFile, toCsv } from "../basics/csv";
export { withCorrections } from "../data/corrections";
export { type Dataset, ROLES, type Role } from "../data/dataset";
export * from "../data/exports";
export { InputError } from "../data/input-error";
export type { Inspection } from "../data/inspection";
export { labelKey } from "../data/labels";
export { MAX_BYTES, tooLarge } from "../data/limits";
export { type ByteSource, collect } from "../data/open-rows";
export * from "../data/read-options";
export * from "../data/summary";
export { isDataFile, selectDocumentPaths } from "../data/unpack";
export { countOf, quote, quoteList } from "../data/wording";

export interface OpenedData extends Inspection {
  dataset: Dataset;
}

/**
 * For a preview. It throws only for a file that holds no table. Where the columns give no data set, `dataset` is null
 * and `summary.problem` says why, so that the table can be shown and other columns chosen.
 *
 * A file is parsed once for as long as the same `bytes` object is passed with the same `ParseOptions`.
 */
export async function inspectData(
  files: InputFile[],
  options: ReadOptions = {},
  onProgress: (share: number) => void = () => {},
): Promise<Inspection> {
  return inspectTables(await loadTables(files, options, onProgress), options);
}

/** Like `inspectData`, but throws an `InputError` unless there is a data set to train on. */
export async function openData(
  files: InputFile[],
  options?: ReadOptions,
  onProgress?: (share: number) => void,
): Promise<OpenedData> {
  const { dataset, ...inspection } = await inspectData(files, options, onProgress);
  if (!dataset) throw new InputError(inspection.summary.problem ?? undefined);
  return { ...inspection, dataset };
}
