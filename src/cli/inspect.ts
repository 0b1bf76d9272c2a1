import { type Command, Option } from "commander";
import {
  type DataSummary,
  type FileSummary,
  type OpenedData,
  skippedRowsCsv,
  usableRows,
  usableRowsCsv,
} from "../lab/inspect";
import { csvForOutput, writeAll } from "./output";
import { addTableOptions, openDataFromFlags, type TableFlags } from "./table-options";
import { emit, jsonLine, print, tableLines } from "./terminal";

interface InspectFlags extends TableFlags {
  test?: string;
  rows?: boolean;
  skipped?: boolean;
  json?: boolean;
}

function summaryJson(summary: DataSummary): object {
  const { rows, usable, textColumns, labelColumn, skipped, otherTextColumns, otherLabelColumns } = summary;
  return {
    rows,
    usable,
    textColumn: textColumns.join(" + "),
    labelColumn,
    classes: Object.fromEntries(summary.classes.map(({ name, rows }) => [name, rows])),
    skipped,
    // An object's keys lose their order where they are whole numbers.
    classOrder: summary.classes.map(({ name }) => name),
    smallClasses: summary.smallClasses,
    otherTextColumns,
    otherLabelColumns,
    date: summary.date,
    files: summary.files,
    notes: summary.notes,
  };
}

function fileLine({ name, role, format, encoding, separator, quoting, headerLine, sheet }: FileSummary): string {
  const details = [
    format,
    encoding,
    sheet && `sheet ${sheet}`,
    separator && `separator ${separator}`,
    quoting && `quoting ${quoting}`,
    headerLine !== null && (headerLine === 0 ? "no header" : `header on line ${headerLine}`),
  ];
  return `${name} (${role}): ${details.filter(Boolean).join(", ")}`;
}

function summaryLines(summary: DataSummary): string[] {
  const { date, usable } = summary;
  const order = date?.ambiguous ? "day and month cannot be told apart: give --date-order" : date?.order;
  const classes = summary.classes.map(({ name, rows }) => [
    name,
    String(rows),
    `${((100 * rows) / usable).toFixed(1)}%`,
  ]);
  const skipped = Object.entries(summary.skipped).map(([reason, count]) => {
    const first = summary.skippedExamples.find((row) => row.reason === reason);
    return [reason, String(count), String(first?.line)];
  });
  return [
    ...summary.files.map(fileLine),
    `Columns: ${summary.columns.map(({ name }) => name).join(", ")}`,
    `Text:    ${summary.textColumns.join(" + ")}`,
    `Label:   ${summary.labelColumn}`,
    ...(date ? [`Date:    ${date.column}${order ? ` (${order})` : ""}`] : []),
    `Rows:    ${summary.rows}, of which ${usable} are usable`,
    "",
    ...tableLines([["Class", "Rows", "Share"], ...classes]),
    ...(skipped.length > 0 ? ["", ...tableLines([["Skipped", "Rows", "First line"], ...skipped])] : []),
  ];
}

function* listing(opened: OpenedData, { rows, json }: InspectFlags): Generator<string> {
  if (json) for (const row of rows ? usableRows(opened.dataset) : opened.skippedRows()) yield jsonLine(row);
  else for (const csv of rows ? usableRowsCsv(opened.dataset) : skippedRowsCsv(opened)) yield csvForOutput(csv);
}

async function inspect(files: string[], flags: InspectFlags): Promise<void> {
  const opened = await openDataFromFlags(files, flags, flags.test);
  if (flags.rows || flags.skipped) await writeAll(listing(opened, flags));
  else if (flags.json) emit(jsonLine(summaryJson(opened.summary)));
  else print(summaryLines(opened.summary));
}

export function addInspectCommand(program: Command): void {
  const command = program
    .command("inspect")
    .description("say how the data was read")
    .argument("<files...>", "files, folders or addresses; - is standard input")
    .option("--test <file>", "a file of test rows")
    .option("--rows", "list the usable rows")
    .addOption(new Option("--skipped", "list the skipped rows, with line and reason").conflicts("rows"))
    .option("--json", "print JSON");
  addTableOptions(command).action(inspect);
}
