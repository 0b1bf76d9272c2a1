import Papa from "papaparse";
import { parseDate } from "../../data/dates";
import { requireColumn } from "../../data/guess-columns";
import { InputError } from "../../data/input-error";
import { labelKey } from "../../data/labels";
import type { FileOptions, ReadOptions } from "../../data/read-options";
import { distinctNames } from "../../data/rows";
import type { Breathe } from "../../data/steps";
import type { DataSummary } from "../../data/summary";
import { quote } from "../../data/wording";
import { type Batch, visitRows } from "./batch";
import type { ReportChoices } from "./choices";
import { isNewToLearn, type Tally } from "./tally";

/** How the model's own data was read. */
export interface TrainingData extends Pick<DataSummary, "files" | "date"> {
  options: ReadOptions;
}

/** The column that the model's data is split by, and how a row of the batch fills it. */
interface SplitColumn {
  name: string;
  getCell(cells: string[]): string;
}

function findSplitColumn(
  { table: { columns }, file }: Batch,
  { dates }: Tally,
  { dateColumn }: ReportChoices,
  { options: { splitByDate, groupColumn }, date, files }: TrainingData,
): SplitColumn | undefined {
  if (splitByDate && date) {
    if (dateColumn === null || dates.hours.length === 0) {
      throw new InputError(
        `The model's data is split by date, so the new rows need dates too: choose the Date column of ${file.name}, and its order if asked.`,
      );
    }
    const index = columns.indexOf(dateColumn);
    // ISO 8601 reads the same whichever day/month order the other files have.
    const getCell = (cells: string[]): string =>
      new Date(parseDate(cells[index] ?? "", dates.order ?? "day-first")).toJSON() ?? "";
    return { name: date.column, getCell };
  }
  if (groupColumn === undefined) return undefined;
  const name = files[0].columns[requireColumn(files[0].name, files[0].columns, groupColumn)];
  const index = columns.findIndex((column) => column.toLowerCase() === name.toLowerCase());
  if (index < 0) {
    throw new InputError(
      `The model's data is kept together by ${quote(name)}, so the new rows need that column too: add it to ${file.name}.`,
    );
  }
  return { name, getCell: (cells) => cells[index] ?? "" };
}

/** From a cell of the batch to a value that `trainingMapping`, which applies to all files, turns into the cell's class. */
function createLabelWriter(
  { labelMatching }: Tally,
  trainingMapping: ReadOptions["labels"] = {},
): (cell: string) => string {
  const entries = Object.entries(trainingMapping);
  function findSourceValue(className: string): string {
    const key = labelKey(className);
    const isRemapped = entries.some(([value]) => labelKey(value) === key);
    return (isRemapped && entries.find(([, target]) => target && labelKey(target) === key)?.[0]) || className;
  }
  const values = new Map(
    labelMatching.values.map(({ value, className }) => [labelKey(value), findSourceValue(className ?? value)]),
  );
  return (cell) => values.get(labelKey(cell)) ?? cell;
}

/**
 * The batch's labelled rows that the model's data lacks, as one more file to train on, and how to read them all.
 * Labels are the file's own, as matched to the classes: no prediction gets in.
 */
export async function newTrainingRows(
  batch: Batch,
  tally: Tally,
  choices: ReportChoices,
  own: TrainingData | null,
  breathe: Breathe,
): Promise<{ file: File; options: ReadOptions }> {
  const { options = {}, files: ownFiles = [] } = own ?? {};
  const labelIndex = batch.table.columns.indexOf(choices.labelColumn ?? "");
  const writeLabel = createLabelWriter(tally, options.labels);
  const splitColumn = own && findSplitColumn(batch, tally, choices, own);
  const header = distinctNames([...(splitColumn ? [splitColumn.name] : []), "text", "label"]);
  const rows = [header];
  await visitRows(batch, breathe, (row) => {
    if (!isNewToLearn(row, tally.place(row))) return;
    rows.push([...(splitColumn ? [splitColumn.getCell(row.cells)] : []), row.text, writeLabel(row.cells[labelIndex])]);
  });

  const name = distinctNames([...ownFiles.map((each) => each.name), `New rows of ${batch.file.name}`]).at(-1) as string;
  // Only the lab reads this file, so a text that starts like a formula stays exactly as it is.
  const file = new File([Papa.unparse(rows, { quotes: true }), "\r\n"], name);
  const added: FileOptions = {
    role: "train",
    encoding: "utf-8",
    separator: "comma",
    quoting: "doubled",
    headerLine: 1,
    textColumns: header.slice(-2, -1),
    labelColumn: header.at(-1),
  };
  const kept = ownFiles.map(({ name: each, role }) => [each, { ...options.files?.[each], role }]);
  const files = Object.fromEntries([...kept, [name, added]]);
  const split = options.splitByDate ? { dateSplitFile: name } : splitColumn && { groupColumn: splitColumn.name };
  return { file, options: { ...options, ...split, files } };
}
