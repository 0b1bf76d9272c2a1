import { z } from "zod";
import type { Source } from "./choose-columns";
import type { FileOptions, ReadOptions } from "./read-options";
import type { LabelSummary } from "./summary";
import type { Table } from "./table";
import { quoteList } from "./wording";

export const inputSchemaValidator = z.object({
  /** Joined in this order. */
  textColumns: z.array(z.string()).min(1),
  labelColumn: z.string(),
  groupColumn: z.string().optional(),
  /** The column count of a file with no header, whose column names are only positions. */
  headerlessWidth: z.int().positive().optional(),
  /** Label values that were renamed, or dropped (`null`). Pairs, as a value can be "__proto__". */
  labelMapping: z.array(z.tuple([z.string(), z.string().nullable()])),
});

/** How a model's training file was read. A file that the model scores is read in the same way where it can be. */
export type InputSchema = z.infer<typeof inputSchemaValidator>;

type TableShape = Pick<Table, "name" | "columns" | "parsing">;

export function createInputSchema(
  { table, text, label }: Source,
  labels: LabelSummary[],
  groupColumn?: string,
): InputSchema | undefined {
  if (text.length === 0 || label === undefined) return undefined;
  return {
    textColumns: text.map((column) => table.columns[column]),
    labelColumn: table.columns[label],
    groupColumn,
    headerlessWidth: table.parsing.headerLine === 0 ? table.columns.length : undefined,
    labelMapping: labels.flatMap(({ value, className }) => (className === value ? [] : [[value, className]])),
  };
}

/** The table's spelling of one of the schema's columns, if it has that column. */
function findTrainedColumn({ columns, parsing }: TableShape, schema: InputSchema, name?: string): string | undefined {
  if (schema.headerlessWidth !== (parsing.headerLine === 0 ? columns.length : undefined)) return undefined;
  return (
    columns.find((column) => column === name) ?? columns.find((column) => column.toLowerCase() === name?.toLowerCase())
  );
}

/** Fills in the columns that `options` leaves open from `options.trainedWith`, where the table has them. */
export function applyTrainedColumns<Options extends FileOptions & Pick<ReadOptions, "groupColumn">>(
  table: TableShape,
  options: Options,
): Options {
  const { trainedWith: schema } = options;
  if (!schema) return options;
  const givenColumns = [...(options.textColumns ?? []), options.labelColumn];
  const findFreeColumn = (name?: string): string | undefined => {
    const column = findTrainedColumn(table, schema, name);
    return givenColumns.includes(column) ? undefined : column;
  };
  const textColumns = schema.textColumns.map(findFreeColumn);
  return {
    ...options,
    textColumns: options.textColumns ?? (textColumns.every((name) => name !== undefined) ? textColumns : undefined),
    labelColumn: options.labelColumn ?? findFreeColumn(schema.labelColumn),
    groupColumn: options.groupColumn ?? findFreeColumn(schema.groupColumn),
  };
}

/** `options.labels` over the trained mapping. Another column's values may mean something else, so it gets none. */
export function getLabelMapping(
  { table, label }: Source,
  { trainedWith: schema, labels }: ReadOptions,
): ReadOptions["labels"] {
  if (!schema || label === undefined) return labels;
  const isTrainedColumn = findTrainedColumn(table, schema, schema.labelColumn) === table.columns[label];
  return isTrainedColumn ? { ...Object.fromEntries(schema.labelMapping), ...labels } : labels;
}

/** A note, if the text had to be guessed among several columns because the table lacks the trained ones. */
export function describeMissingColumns(table: TableShape, options: FileOptions): string[] {
  const { trainedWith: schema } = options;
  if (!schema || schema.headerlessWidth || options.textColumns || table.columns.length < 2) return [];
  const missing = schema.textColumns.filter((name) => !findTrainedColumn(table, schema, name));
  if (missing.length === 0) return [];
  return [`${table.name} lacks ${quoteList(missing)}, which the model was trained on, so its text column was guessed.`];
}
