import { csvFile } from "../basics/csv";
import type { OutputTable } from "./output-table";
import { serializeCsv, serializeJsonLines } from "./text-formats";

export const OUTPUT_FORMATS = ["csv", "xlsx", "jsonl", "parquet"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
export type DownloadFormat = Extract<OutputFormat, "csv" | "xlsx">;

export interface TableDownload {
  file: File;
  /** Describes the cells that the format changed, if there are any. */
  notice?: string;
}

/** Streams the file's content. Throws an `InputError` as soon as the table exceeds a limit of the format. */
export async function* serializeTable(
  table: OutputTable,
  format: OutputFormat,
  onNotice: (message: string) => void,
): AsyncGenerator<string | Uint8Array<ArrayBuffer>> {
  if (format === "csv") yield* serializeCsv(table, onNotice);
  else if (format === "jsonl") yield* serializeJsonLines(table);
  else if (format === "xlsx") yield* (await import("./xlsx")).serializeXlsx(table);
  else yield* (await import("./parquet")).serializeParquet(table);
}

export async function createTableDownload(
  table: OutputTable,
  format: DownloadFormat,
  stem: string,
): Promise<TableDownload> {
  let notice: string | undefined;
  // A browser moves blobs to disk as they accumulate.
  const blobs: Blob[] = [];
  const chunks = serializeTable(table, format, (message) => {
    notice = message;
  });
  for await (const chunk of chunks) blobs.push(new Blob([chunk]));
  return { file: format === "csv" ? csvFile(blobs, stem) : new File(blobs, `${stem}.xlsx`), notice };
}
