import { type Command, Option } from "commander";
import type { Comparison, ComparisonEvent, CrossDomain, Row, Table, TableFormat } from "../lab/compare/types";
import { csvForOutput, write } from "./output";
import { print, tableLines, tell } from "./terminal";
import { clearProgress, showProgress } from "./train-progress";
import { reportJson } from "./train-report";

export interface FormatFlags {
  format?: TableFormat;
}

const FORMATS: TableFormat[] = ["csv", "markdown", "latex"];
/** Beside the rows' names, a terminal has room for this many columns with intervals. */
const SCORE_COLUMNS = 5;

export function addFormatOption(command: Command): Command {
  return command.addOption(
    new Option("--format <name>", "print the table for export").choices(FORMATS).conflicts("json"),
  );
}

export async function printTable(table: Table, { format }: FormatFlags): Promise<void> {
  const { renderTable, tableText } = await import("../lab/compare");
  if (format) return write(csvForOutput(renderTable(table, format)));
  const text = tableText(table);
  const scores = text.map((cells) => cells.slice(0, 1 + SCORE_COLUMNS));
  const rest = text
    .map(([name, ...cells]) => [name, ...cells.slice(SCORE_COLUMNS)])
    .filter((cells) => cells.slice(1).some(Boolean));
  print([...tableLines(scores), "", ...(rest.length > 0 ? [...tableLines(rest), ""] : []), table.caption]);
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

export function scoresJson(scores: CrossDomain["scores"]): object {
  return { ...mapValues(scores, ({ value }) => value), intervals: mapValues(scores, ({ low, high }) => [low, high]) };
}

/** What `train --json` prints of the row's first run, with the scores and times replaced by their means. */
export function rowJson({ id, result, gap, ...row }: Row, { reference }: Comparison): object {
  if (!result) return row;
  const { scores, reports, ...rest } = result;
  const repeated = reports.length > 1 && {
    spread: mapValues(scores, ({ spread }) => spread),
    runs: reports.map(reportJson),
  };
  return {
    ...row,
    ...reportJson(reports[0]),
    ...scoresJson(scores),
    ...rest,
    seconds: rest.trainingSeconds + rest.predictionSeconds,
    isReference: id === reference,
    gap: gap ?? null,
    ...repeated,
    trainingCurve: reports[0].training.curve,
  };
}

/** A line when each row starts, and one when it ends. The steps between show only on a terminal. */
export function showComparisonEvents(planned: Row[]): (event: ComparisonEvent) => void {
  const statuses = planned.map(({ status }) => status);
  return (event) => {
    clearProgress();
    if (event.type === "run") {
      if (event.event.type === "progress") showProgress(event.event.progress);
      return;
    }
    for (const { id, label, status, result, error, scoredOn } of event.comparison.rows) {
      if (statuses[id] === status) continue;
      statuses[id] = status;
      if (status === "running") tell(`Training ${id + 1} of ${planned.length}: ${label}`);
      else if (result) tell(`  Macro-F1 ${result.scores.macroF1.value.toFixed(3)} on the ${scoredOn} rows`);
      else if (error !== undefined) tell(`  It failed. ${error}`);
    }
  };
}
