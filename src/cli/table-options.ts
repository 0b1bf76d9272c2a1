import { type Command, InvalidArgumentError, Option } from "commander";
import {
  DATE_ORDERS,
  type DataSummary,
  type FileOptions,
  InputError,
  type InputFile,
  labelKey,
  type OpenedData,
  openData,
  type ParseOptions,
  QUOTINGS,
  quote,
  quoteList,
  type ReadOptions,
  type Role,
  SEPARATORS,
} from "../lab/inspect";
import { migrateReadOptions, type RunOrigin } from "../lab/recover-read-options";
import { readInputs } from "./sources";
import { tell } from "./terminal";
import { wholeNumber } from "./whole-number";

export interface TextFlags extends ParseOptions {
  text?: string[];
}

export interface TableFlags
  extends TextFlags,
    Pick<ReadOptions, "trainedWith" | "minClassRows" | "dateOrder" | "splitByDate"> {
  label?: string;
  validation?: string;
  merge?: boolean;
  rename?: [value: string, name: string][];
  drop?: string[];
  date?: string;
  group?: string;
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function collectRenaming(pair: string, earlier: [string, string][] = []): [string, string][] {
  const match = /^(.+)=(.+)$/.exec(pair);
  if (!match) throw new InvalidArgumentError("Give it as label=name, such as 4=positive.");
  return [...earlier, [match[1], match[2]]];
}

/** The flags that say how to find a file's texts. */
export function addTextOptions(command: Command): Command {
  return command
    .optionsGroup("Reading (each is guessed unless given):")
    .option("--text <column>", "the text column, by name or position from 1; repeat it to join columns", collect)
    .option("--encoding <name>", "such as utf-8, utf-16le, windows-1252, gbk or shift_jis")
    .addOption(new Option("--separator <name>", "what stands between cells").choices(SEPARATORS))
    .addOption(new Option("--quoting <name>", "how a quote is written in a quoted cell").choices(QUOTINGS))
    .option("--header-line <number>", "the line that names the columns; 0 for none", wholeNumber(0))
    .option("--sheet <name>", "the workbook's sheet, by name or position from 1");
}

/** The flags that say how to find labelled rows. */
export function addTableOptions(command: Command): Command {
  return addTextOptions(command)
    .option("--label <column>", "the label column, by name or position from 1")
    .option("--date <column>", "the date column")
    .addOption(new Option("--date-order <order>", "how to read 01/02/2024").choices(DATE_ORDERS))
    .optionsGroup("Labels and parts:")
    .option("--rename <label=name>", "rename a label; repeat it, with one name to merge labels", collectRenaming)
    .option("--drop <label>", "leave out the rows with this label; may be repeated", collect)
    .option("--min-class-rows <number>", "set aside classes with fewer training rows (default: 3)", wholeNumber(1))
    .option("--validation <file>", "validate on this file instead of a held-out tenth")
    .option("--merge", "pool the files, even if their names say train, dev or test")
    .option("--group <column>", "keep rows that share this column's value on one side of the split")
    .option("--split-by-date", "train on the oldest rows and test on the newest");
}

export function textOptions({ text, encoding, separator, quoting, headerLine, sheet }: TextFlags): FileOptions {
  return { textColumns: text, encoding, separator, quoting, headerLine, sheet };
}

export function readOptions(flags: TableFlags): ReadOptions {
  const { rename = [], drop = [], minClassRows, dateOrder, splitByDate } = flags;
  return {
    ...textOptions(flags),
    labelColumn: flags.label,
    ...(flags.trainedWith && { trainedWith: flags.trainedWith }),
    labels: Object.fromEntries([...rename, ...drop.map((value) => [value, null])]),
    dateColumn: flags.date,
    groupColumn: flags.group,
    minClassRows,
    dateOrder,
    splitByDate,
  };
}

async function readWithRole(paths: (string | undefined)[], role?: Role): Promise<InputFile[]> {
  const files = await readInputs(paths.filter((path) => path !== undefined));
  return files.map((file) => ({ ...file, role }));
}

export async function readFilesInRoles(files: string[], flags: TableFlags, testFile?: string): Promise<InputFile[]> {
  return [
    ...(await readWithRole(files, flags.merge ? "train" : undefined)),
    ...(await readWithRole([flags.validation], "validation")),
    ...(await readWithRole([testFile], "test")),
  ];
}

/** Opens the data, and tells the user on standard error what was guessed, repaired or skipped. */
export async function openDataFromFlags(
  files: string[],
  flags: TableFlags,
  testFile?: string,
  origin: RunOrigin = {},
): Promise<OpenedData> {
  const inputs = await readFilesInRoles(files, flags, testFile);
  const options = await migrateReadOptions(inputs, readOptions(flags), origin);
  const opened = await openData(inputs, options);
  checkLabelsExist(Object.keys(options.labels ?? {}), opened.summary);
  for (const remark of remarksOn(opened.summary, flags)) tell(remark);
  return opened;
}

function checkLabelsExist(named: string[], { labels }: DataSummary): void {
  const values = labels.map(({ value }) => value);
  const unknown = named.find((name) => !values.some((value) => labelKey(value) === labelKey(name)));
  if (unknown !== undefined && values.length > 0) {
    throw new InputError(`No row has the label ${quote(unknown)}; choose from ${quoteList(values, 20)}.`);
  }
}

/** Names a guess that had rivals. */
export function choiceRemarks(what: "text" | "label", chosen: string, others: string[]): string[] {
  if (others.length === 0) return [];
  return [`Using ${quote(chosen)} as the ${what}; ${quoteList(others)} could be too: choose with --${what}.`];
}

function remarksOn(summary: DataSummary, flags: TableFlags): string[] {
  const [text, label] = [summary.textColumns[0], summary.labelColumn ?? ""];
  const choices = [
    ...choiceRemarks("text", text, summary.otherTextColumns),
    ...choiceRemarks("label", label, summary.otherLabelColumns),
  ];
  if (choices.length === 0 && summary.columns.length > 2 && flags.label === undefined) {
    choices.push(`Using ${summary.textColumns.map(quote).join(" + ")} as the text and ${quote(label)} as the label.`);
  }
  const skipped = Object.entries(summary.skipped).map(([reason, count]) => `${reason} ${count}`);
  const held = summary.files.filter(({ role }) => role !== "train");
  return [
    ...choices,
    ...summary.notes,
    ...held.map(({ name, role }) => `${name} is held out as ${role} rows.`),
    ...(skipped.length > 0 ? [`Skipped rows: ${skipped.join(", ")}. "inspect --skipped" lists them.`] : []),
  ];
}
