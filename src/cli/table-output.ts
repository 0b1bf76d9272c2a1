import { extname } from "node:path";
import { OUTPUT_FORMATS, type OutputTable, serializeCsv, serializeTable } from "../lab/table-output";
import { csvForOutput, write } from "./output";
import { OutputPath } from "./output-path";
import { tell } from "./terminal";

export type TableSink = (table: OutputTable) => Promise<void>;

async function printCsv(table: OutputTable): Promise<void> {
  for await (const csv of serializeCsv(table, tell)) await write(csvForOutput(csv));
}

/** Checks `path`, whose extension decides the format. Without a path, the table goes to standard output as CSV. */
export async function openTableSink(path: string | undefined, inputPaths: string[]): Promise<TableSink> {
  if (path === undefined) return printCsv;
  const output = new OutputPath(path, "table");
  const format = OUTPUT_FORMATS.find((name) => `.${name}` === extname(path).toLowerCase());
  if (!format) throw output.createError(`its extension is not one of .${OUTPUT_FORMATS.join(", .")}`);
  await output.check(inputPaths);
  return async (table) => {
    await output.write(serializeTable(table, format, tell));
    tell(`Saved the table as ${path}.`);
  };
}
