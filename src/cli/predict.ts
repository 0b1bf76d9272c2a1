import { type Command, Option } from "commander";
import { countOf, quote } from "../lab/inspect";
import { withClassNames } from "../lab/predict";
import type { RunReport } from "../lab/run";
import type { ScoredRow } from "../lab/score-file";
import { createBackendOption, type DeviceFlags } from "./device-options";
import { type Classifier, withClassifier } from "./model-file";
import { write } from "./output";
import { predictLines } from "./predict-lines";
import { openSource } from "./sources";
import { addTextOptions, choiceRemarks, type TextFlags, textOptions } from "./table-options";
import { openTableSink, type TableSink } from "./table-output";
import { jsonLine, tell } from "./terminal";
import { wholeNumber } from "./whole-number";

interface PredictFlags extends TextFlags, DeviceFlags {
  label?: string;
  out?: string;
  json?: boolean;
  lines?: boolean;
}

function jsonRows(classes: string[], rows: ScoredRow[]): string {
  return rows.map(({ prediction }) => jsonLine(withClassNames(classes, prediction))).join("");
}

async function predictTable(
  classifier: Classifier,
  { inputSchema }: RunReport,
  file: string,
  flags: PredictFlags,
  writeTable: TableSink,
): Promise<void> {
  const { createScoredTable, openTextStream, scoreRows, toScoredCells } = await import("../lab/score-file");
  const stream = await openTextStream(openSource(file), {
    ...textOptions(flags),
    labelColumn: flags.label,
    trainedWith: inputSchema,
  });
  for (const remark of choiceRemarks("text", stream.textColumns[0], stream.otherTextColumns)) tell(remark);
  if (!flags.text && stream.columns.length > 1 && stream.otherTextColumns.length === 0)
    tell(`Using ${stream.textColumns.map(quote).join(" + ")} as the text.`);
  if (stream.above.length > 0) tell(`Left out ${countOf(stream.above.length, "row")} above the table.`);

  let unjudged = 0;
  let cutShort = 0;
  let overlong = 0;
  async function* generateBatches<Batch>(convert: (rows: ScoredRow[]) => Batch): AsyncGenerator<Batch> {
    for await (const rows of scoreRows(classifier, stream)) {
      for (const { cells, prediction } of rows) {
        if (prediction.verdict === "cannot-judge") unjudged++;
        if (prediction.unreadFrom !== null) cutShort++;
        if (cells.slice(stream.columns.length).some(Boolean)) overlong++;
      }
      yield convert(rows);
    }
  }
  const { classes } = classifier;
  if (flags.json) for await (const lines of generateBatches((rows) => jsonRows(classes, rows))) await write(lines);
  else
    await writeTable(
      createScoredTable(
        stream,
        classes,
        generateBatches((rows) => toScoredCells(stream, rows)),
      ),
    );

  for (const note of stream.notes) tell(note);
  if (unjudged > 0)
    tell(`${countOf(unjudged, "text")} could not be judged, being empty or in words the model does not know.`);
  if (cutShort > 0) tell(`${countOf(cutShort, "text")} ran past the length that the model reads.`);
  if (overlong > 0) tell(`${countOf(overlong, "row")} had more cells than the table has columns; check their texts.`);
}

async function predict(model: string, file: string, flags: PredictFlags): Promise<void> {
  const writeTable = await openTableSink(flags.out, [model, file]);
  return withClassifier(
    model,
    (classifier, report) =>
      flags.lines
        ? predictLines(classifier, openSource(file), flags.text)
        : predictTable(classifier, report, file, flags, writeTable),
    flags,
  );
}

export function addPredictCommand(program: Command): void {
  const command = program
    .command("predict")
    .description("stream a file out as CSV, with a label and probabilities added to each row")
    .argument("<model>", "a model that train saved")
    .argument("<file>", "a file or an address; - is standard input")
    .addOption(
      new Option("--out <file>", "write a .csv, .xlsx, .jsonl or .parquet file instead").conflicts(["json", "lines"]),
    )
    .option("--json", "print one JSON object a row")
    .addOption(
      new Option(
        "--lines",
        "guess nothing, and print one JSON line for each line read: a text or, with --text, a JSON object",
      ).conflicts(["encoding", "separator", "quoting", "headerLine", "sheet", "label"]),
    )
    .addOption(createBackendOption())
    .option("--threads <number>", "how many threads a network may use (default: every core)", wholeNumber(1));
  addTextOptions(command).option("--label <column>", "a column that is not the text; none is needed").action(predict);
}
