import { type ColumnChoice, chooseColumns, type Source } from "./choose-columns";
import { type NamedLabels, nameLabels, type SettledClasses, settleClasses } from "./classes";
import { withCorrections } from "./corrections";
import type { Dataset } from "./dataset";
import { InputError } from "./input-error";
import { applyTrainedColumns, createInputSchema, describeMissingColumns, getLabelMapping } from "./input-schema";
import { Ledger, textOf } from "./ledger";
import type { LoadedTable } from "./load-tables";
import { findProblem } from "./problems";
import { isNumeric } from "./profile";
import type { ReadOptions } from "./read-options";
import { RowSource } from "./row-source";
import { isBlank } from "./rows";
import { assignRolesByDate, describeDates, readGroups } from "./split-columns";
import type { ColumnSummary, DataSummary, FileSummary, SkippedRow, SourceRow } from "./summary";
import { cellsOf } from "./table";
import { countOf, quoteList, shorten } from "./wording";

export interface Inspection {
  /** Null if `summary.problem` is not. */
  dataset: Dataset | null;
  summary: DataSummary;
  /** Every column of a row of the data set. */
  sourceRow(row: number): SourceRow;
  /** Every skipped row, in file order. */
  skippedRows(): Iterable<SkippedRow>;
}

const FIRST_ROWS = 20;
const EXAMPLES_A_REASON = 10;
const SHOWN_CELL_LENGTH = 500;
/** More label values than anyone would map by hand. */
const MOST_LABELS_SHOWN = 1000;

/** Turns parsed tables into labelled rows. This is all that runs again when only columns or labels change. */
export function inspectTables(tables: LoadedTable[], options: ReadOptions): Inspection {
  const choice = chooseColumns(tables, options);
  const { main } = choice;
  const ledger = new Ledger(choice.sources);
  const named = nameLabels(ledger, getLabelMapping(main, options));
  const date = describeDates(choice, options);
  const dateProblem = options.splitByDate ? problemIn(() => assignRolesByDate(ledger, date, options)) : null;
  const settled = named ? settleClasses(ledger, named, options.minClassRows) : { classes: [], small: [], places: [] };
  const problem = dateProblem ?? findProblem(choice, named, settled);

  const entries: number[] = [];
  const usable = new Map(choice.sources.map((source) => [source, 0]));
  ledger.forEachInUse((entry, source) => {
    entries.push(entry);
    usable.set(source, (usable.get(source) ?? 0) + 1);
  });
  const columns = describeColumns(choice);
  const otherColumns = columns.filter((_, column) => column !== main.label && !main.text.includes(column));
  const source = new RowSource(ledger, Int32Array.from(entries), otherColumns, named?.labels ?? []);
  const dateSplit = options.splitByDate && date ? date : undefined;
  const dataset =
    named && !problem ? { ...buildDataset(ledger, source, named, settled, main, options), dateSplit } : null;
  const files = choice.sources.map((source) => describeFile(source, usable.get(source) ?? 0));
  const { textColumns, labelColumn } = files[choice.sources.indexOf(main)];
  const summary: DataSummary = {
    problem,
    notes: [...collectNotes(choice, settled, dataset), ...describeMissingColumns(main.table, options)],
    files,
    columns,
    firstRows: Array.from({ length: Math.min(FIRST_ROWS, main.table.length) }, (_, row) =>
      forShow({ file: main.table.name, line: main.table.line(row), cells: cellsOf(main.table, row) }),
    ),
    textColumns,
    labelColumn,
    otherTextColumns: choice.otherText.map((column) => main.table.columns[column]),
    otherLabelColumns: choice.otherLabels.map((column) => main.table.columns[column]),
    date,
    rows: files.reduce((sum, file) => sum + file.rows, 0),
    usable: entries.length,
    labels: named && named.labels.length <= MOST_LABELS_SHOWN ? named.labels : [],
    classes: settled.classes.slice(0, MOST_LABELS_SHOWN),
    smallClasses: settled.small.slice(0, MOST_LABELS_SHOWN),
    ...describeSkipped(ledger),
  };
  const inspection = {
    dataset,
    summary,
    sourceRow: (row: number) => source.row(row),
    skippedRows: () => ledger.skipped(),
  };
  return withCorrections(inspection, options.corrections);
}

function problemIn(step: () => void): string | null {
  try {
    step();
    return null;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function buildDataset(
  ledger: Ledger,
  source: RowSource,
  { codes }: NamedLabels,
  { classes, places }: SettledClasses,
  main: Source,
  options: ReadOptions,
): Dataset {
  const { groupColumn } = applyTrainedColumns(main.table, options);
  const { entries } = source;
  const texts: string[] = [];
  ledger.forEachInUse((_, from, row) => texts.push(textOf(from, row)));
  return {
    texts,
    labels: entries.map((entry) => places[codes[entry]]),
    classes: classes.filter(({ unseen }) => !unseen).map(({ name }) => name),
    unseenClasses: classes.filter(({ unseen }) => unseen).map(({ name }) => name),
    roles: Uint8Array.from(entries, (entry) => ledger.roles[entry]),
    groups: groupColumn === undefined ? undefined : readGroups(ledger, groupColumn),
    source,
    inputSchema: createInputSchema(main, source.labels, groupColumn),
  };
}

function describeFile({ table, role, text, label }: Source, usable: number): FileSummary {
  const { name, columns, parsing } = table;
  const labelColumn = label === undefined ? null : columns[label];
  const rows = table.above.length + table.length;
  return {
    name,
    role,
    ...parsing,
    rows,
    usable,
    columns,
    textColumns: text.map((column) => columns[column]),
    labelColumn,
  };
}

function describeColumns({ evidence: { columns, profiles, rows } }: ColumnChoice): ColumnSummary[] {
  return columns.map((name, column) => {
    const values = new Set(rows.map((cells) => cells[column]).filter((cell) => !isBlank(cell)));
    const examples = [...values].slice(0, 3).map((cell) => shorten(cell, 80));
    return { name, kind: profiles[column].kind, filled: profiles[column].filled, examples };
  });
}

function describeSkipped(ledger: Ledger): Pick<DataSummary, "skipped" | "skippedExamples"> {
  const skipped: DataSummary["skipped"] = {};
  const examples = ledger.skipped((reason) => {
    skipped[reason] = (skipped[reason] ?? 0) + 1;
    return skipped[reason] <= EXAMPLES_A_REASON;
  });
  return { skippedExamples: [...examples].map(forShow), skipped };
}

function forShow<Shown extends SourceRow>(row: Shown): Shown {
  return { ...row, cells: row.cells.map((cell) => shorten(cell, SHOWN_CELL_LENGTH)) };
}

function collectNotes(
  { sources }: ColumnChoice,
  { classes, small }: SettledClasses,
  dataset: Dataset | null,
): string[] {
  const notes = sources.flatMap(({ table }) => table.notes);
  if (!dataset) return notes;
  for (const { table, text, label } of sources) {
    if (text.length === 0 || label === undefined)
      notes.push(`${table.name} lacks a text or a label column and was left out.`);
  }
  if (small.length > 0) notes.push(`Set aside for having too few rows to train on: ${quoteList(small)}.`);
  const unseen = classes.filter((each) => each.unseen).map(({ name }) => name);
  if (unseen.length > 0) notes.push(`Only in the test rows, so never predicted: ${quoteList(unseen)}.`);
  const numbered = classes.filter(({ name }) => isNumeric(name)).length;
  if (sources.length > 1 && numbered > 1 && classes.length - numbered > 1) {
    notes.push("Some labels are numbers and some are words; if the files mean the same by them, rename them to match.");
  }
  const damaged = dataset.texts.filter((text) => text.includes("\ufffd")).length;
  if (damaged > 0) {
    notes.push(
      `Unreadable characters (\ufffd) are in ${countOf(damaged, "text")}; if the file itself is sound, choose its encoding.`,
    );
  }
  return notes;
}
