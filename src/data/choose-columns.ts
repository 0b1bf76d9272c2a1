import { labelNameScore } from "./column-names";
import {
  type Evidence,
  findColumn,
  gatherEvidence,
  rankLabelColumns,
  rankTextColumns,
  requireColumn,
} from "./guess-columns";
import { applyTrainedColumns } from "./input-schema";
import { isLabelWord, labelKey } from "./labels";
import { type LoadedTable, optionsFor } from "./load-tables";
import { profileColumns } from "./profile";
import type { ColumnOptions, ReadOptions } from "./read-options";
import { isBlank } from "./rows";
import { sampleRows, type Table } from "./table";

/** A table and the columns to take from it. It lacks them if `text` is empty or `label` is undefined. */
export interface Source extends LoadedTable {
  text: number[];
  label: number | undefined;
}

export interface ColumnChoice {
  sources: Source[];
  /** The others follow its choice of columns. */
  main: Source;
  evidence: Evidence;
  otherText: number[];
  otherLabels: number[];
}

const SAMPLE_CELLS = 100_000;
const MOST_SAMPLE_ROWS = 3000;

export function chooseColumns(tables: LoadedTable[], options: ReadOptions): ColumnChoice {
  const main = findMain(tables);
  const evidence = evidenceFor(main.table, tables);
  const { text, label, otherText, otherLabels } = choose(
    main.table,
    evidence,
    applyTrainedColumns(main.table, optionsFor(main.table.name, options)),
  );
  const sources = tables.map((loaded) => {
    if (loaded === main) return { ...loaded, text, label };
    const { table } = loaded;
    const names = (columns: number[]): string[] => columns.map((column) => main.table.columns[column]);
    const own = optionsFor(table.name, { files: options.files });
    // Without a header, a name is only a position, which means nothing in a table of another shape.
    const isComparable = main.table.parsing.headerLine !== 0 || hasSameColumns(table, main.table);
    const has = (wanted: string[]): boolean =>
      isComparable && wanted.length > 0 && wanted.every((name) => findColumn(table.columns, name) >= 0);
    const labelNames = names(label === undefined ? [] : [label]);
    const textColumns = own.textColumns ?? (has(names(text)) ? names(text) : undefined);
    const labelColumn = own.labelColumn ?? (has(labelNames) ? labelNames[0] : undefined);
    if (textColumns && labelColumn) return { ...loaded, ...named(table, { textColumns, labelColumn }) };
    const ownEvidence = evidenceFor(table, tables);
    const guess = choose(table, ownEvidence, { textColumns, labelColumn });
    const isUnrelated = (column: number): boolean => {
      const known = new Set(label === undefined ? [] : evidence.profiles[label].labels.map(labelKey));
      const { labels } = ownEvidence.profiles[column];
      const isNamed = isBlank(table.header[column]) || (labelNameScore(table.columns[column]) ?? 0) > 0;
      return !isNamed && !labels.some((value) => known.has(labelKey(value)) || isLabelWord(value));
    };
    // A column that the main table also has and does not use is no label here either, nor is one of a lookup table.
    const isPassedOver =
      !labelColumn &&
      guess.label !== undefined &&
      ((isComparable && main.table.columns.includes(table.columns[guess.label])) || isUnrelated(guess.label));
    return { ...loaded, text: guess.text, label: isPassedOver ? undefined : guess.label };
  });
  return { sources, main: sources[tables.indexOf(main)], evidence, otherText, otherLabels };
}

/** The first table to train on. An archive's order means nothing, so there it is the longest. */
function findMain(tables: LoadedTable[]): LoadedTable {
  const training = tables.filter(({ role }) => role === "train");
  if (training.every(({ table }) => /\.zip\//i.test(table.name)))
    training.sort((a, b) => b.table.length - a.table.length);
  return training.find(({ table }) => table.columns.length > 1) ?? training[0] ?? tables[0];
}

function hasSameColumns(a: Table, b: Table): boolean {
  if (a.columns.length !== b.columns.length || a.columns.some((name, i) => name !== b.columns[i])) return false;
  return a.parsing.headerLine !== 0 || a.columns.length !== 2 || startsWithText(a) === startsWithText(b);
}

/** Without a header, one file may put its text first and another its label. */
function startsWithText(table: Table): boolean {
  const [first, second] = profileColumns(sampleRows(table, 50), 2);
  return first.meanWords > second.meanWords;
}

/** Tables of one shape are judged together: each may hold a single class. */
function evidenceFor(table: Table, tables: LoadedTable[]): Evidence {
  const alike = tables.filter((other) => hasSameColumns(other.table, table));
  const count = Math.min(MOST_SAMPLE_ROWS, SAMPLE_CELLS / table.columns.length);
  const rows = alike.flatMap((other) => sampleRows(other.table, Math.ceil(count / alike.length)));
  return gatherEvidence(
    table.columns,
    rows.filter((cells) => !cells.every(isBlank)),
  );
}

function named(
  { name, columns }: Table,
  { textColumns = [], labelColumn }: ColumnOptions,
): Pick<Source, "text" | "label"> {
  return {
    text: textColumns.map((wanted) => requireColumn(name, columns, wanted)),
    label: labelColumn === undefined ? undefined : requireColumn(name, columns, labelColumn),
  };
}

function choose(
  table: Table,
  evidence: Evidence,
  options: ColumnOptions,
): Pick<Source, "text" | "label"> & Pick<ColumnChoice, "otherText" | "otherLabels"> {
  const given = named(table, options);
  const columns = [...table.columns.keys()];
  const { labelCandidates = columns, nativeColumnCount = columns.length } = table;
  const nonLabels = table.labelCandidates ? columns.filter((column) => !labelCandidates.includes(column)) : [];
  const nonTexts = [...columns.slice(nativeColumnCount), ...(given.label === undefined ? [] : [given.label])];
  const texts = given.text.length > 0 ? [] : rankTextColumns(evidence, nonTexts);
  const text = given.text.length > 0 ? given.text : texts.slice(0, 1);
  const labels =
    given.label === undefined ? rankLabelColumns(evidence, [...new Set([...text, ...nonLabels])]) : [given.label];
  return {
    text,
    label: labels[0],
    otherText: texts.slice(1).filter((column) => column !== labels[0]),
    otherLabels: labels.slice(1),
  };
}

/** The text of a row: its text columns that hold something, each on its own line. */
export function joinText(columns: number[], cell: (column: number) => string): string {
  if (columns.length === 1) return cell(columns[0]);
  return columns
    .map(cell)
    .filter((part) => !isBlank(part))
    .join("\n");
}
