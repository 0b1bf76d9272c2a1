import { ByteWriter, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import { InputError } from "../data/input-error";
import { getColumnNames, type OutputCell, type OutputTable } from "./output-table";

/** Bounds the memory that one row group takes, counting characters and a fixed overhead for each cell. */
const ROW_GROUP_SIZE = 8_000_000;
const CELL_OVERHEAD = 16;

async function* collectRowGroups(batches: OutputTable["batches"]): AsyncGenerator<OutputCell[][]> {
  let rows: OutputCell[][] = [];
  let size = 0;
  for await (const batch of batches) {
    for (const cells of batch) {
      if (size >= ROW_GROUP_SIZE) {
        yield rows;
        [rows, size] = [[], 0];
      }
      rows.push(cells);
      for (const cell of cells) size += CELL_OVERHEAD + (typeof cell === "string" ? cell.length : 0);
    }
  }
  yield rows;
}

/** Writes one row group at a time. The first one decides the schema. */
export async function* serializeParquet(table: OutputTable): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const buffer = new ByteWriter();
  function drainBuffer(): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(buffer.getBuffer());
    // `buffer.offset` keeps the position in the file, as in the library's own file writer.
    buffer.index = 0;
    return bytes;
  }

  let writer: ParquetWriter | undefined;
  let names: string[] | undefined;
  for await (const rows of collectRowGroups(table.batches)) {
    const currentNames = getColumnNames(table, rows);
    names ??= currentNames;
    if (currentNames.length > names.length) {
      throw new InputError(
        `A row after row ${writer?.num_rows} adds the column "${currentNames[names.length]}", and a Parquet schema cannot grow: write .jsonl instead.`,
      );
    }
    const columnData = names.map((name, i) => ({ name, data: rows.map((cells) => cells[i] ?? null) }));
    const typedColumns = columnData.map((column) => ({
      ...column,
      type: typeof column.data[0] === "number" ? ("DOUBLE" as const) : ("STRING" as const),
      nullable: true,
    }));
    writer ??= new ParquetWriter({ writer: buffer, schema: schemaFromColumnData({ columnData: typedColumns }) });
    await writer.write({ columnData, rowGroupSize: Math.max(1, rows.length) });
    yield drainBuffer();
  }
  await writer?.finish();
  yield drainBuffer();
}
