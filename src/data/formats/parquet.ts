import { type AsyncBuffer, type FileMetaData, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { z } from "zod";
import { InputError } from "../input-error";
import { cutOff, MAX_BYTES, tooLarge, tooManyRows } from "../limits";
import { inBatches, parsedAs, type Row, type RowStream } from "../rows";
import { peek } from "../streams";
import { parseJson } from "./json";
import { createDecodingOptions, createRecordFormatter } from "./parquet-values";
import { RecordColumns } from "./records";

/** Reads one row group at a time. The footer says beforehand whether the file is past `maxRows`. */
export async function readParquet(name: string, file: AsyncBuffer, maxRows: number): Promise<RowStream> {
  const refuse = (error: unknown): never => {
    throw error instanceof InputError ? error : cutOff(name);
  };
  const metadata = await parquetMetadataAsync(file).catch(refuse);
  if (metadata.num_rows > maxRows) throw tooManyRows(name);
  if (metadata.row_groups.some((group) => group.total_byte_size > MAX_BYTES)) throw tooLarge(name);
  const columns = new RecordColumns(name);
  const decoding = createDecodingOptions(metadata);
  const formatRecord = createRecordFormatter(metadata);
  const labelNames = readLabelNames(metadata);

  async function* batches(): AsyncGenerator<Row[]> {
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      const records = await parquetReadObjects({ ...decoding, file, compressors, rowStart, rowEnd }).catch(refuse);
      for (const [column, names] of labelNames) {
        // Hugging Face hides a test set's labels as -1.
        for (const record of records) record[column] = names[record[column]] ?? null;
      }
      yield* inBatches(
        records.map((record, i) => ({ line: rowStart + i + 1, cells: columns.cells(formatRecord(record)) })),
      );
      rowStart = rowEnd;
    }
  }

  // Reading ahead fills the header.
  const { all } = await peek(batches(), 1);
  return { name, parsing: parsedAs("parquet"), header: columns.header, above: [], batches: all, notes: [] };
}

const HUGGING_FACE = z.object({ info: z.object({ features: z.record(z.string(), z.unknown()) }) });
const CLASS_LABEL = z.object({ names: z.array(z.string()).min(1) });

/** Hugging Face stores a label as a number, and the numbers' names in the footer. */
function readLabelNames({ key_value_metadata }: FileMetaData): [column: string, names: string[]][] {
  const stored = key_value_metadata?.find(({ key }) => key === "huggingface")?.value ?? "";
  const features = HUGGING_FACE.safeParse(parseJson(stored)).data?.info.features ?? {};
  return Object.entries(features).flatMap(([column, feature]) => {
    const names = CLASS_LABEL.safeParse(feature).data?.names;
    return names ? [[column, names]] : [];
  });
}
