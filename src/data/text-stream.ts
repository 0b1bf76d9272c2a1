import { joinText } from "./choose-columns";
import { identify, SIGNATURE_LENGTH } from "./formats/signatures";
import { findColumn, gatherEvidence, rankTextColumns, requireColumn } from "./guess-columns";
import { InputError } from "./input-error";
import { applyTrainedColumns, describeMissingColumns } from "./input-schema";
import { MAX_BYTES } from "./limits";
import { type ByteSource, collect, openFileRows, openRows } from "./open-rows";
import type { FileOptions, RowOptions } from "./read-options";
import { columnNames, type RowStream, SAMPLE_ROWS } from "./rows";
import { concatenate, peek } from "./streams";
import { getFullText } from "./tweets";
import { unpack } from "./unpack";
import { quoteList } from "./wording";

/** A table whose texts are read once, in order, with no limit on its rows and no need for labels. */
export interface TextStream extends RowStream {
  /** The names of the columns that its first rows have. */
  columns: string[];
  textColumns: string[];
  /** About as plausible as a guessed text column. */
  otherTextColumns: string[];
  textOf(cells: string[]): string;
}

export async function openTextStream(source: ByteSource, options: FileOptions): Promise<TextStream> {
  const rows = await openSoleTable(source, { ...options, mayBeList: true });
  const { head, all } = await peek(rows.batches, SAMPLE_ROWS);
  const columns = columnNames(rows.header);
  const sample = head.flat().slice(0, SAMPLE_ROWS);
  const { textColumns, labelColumn } = applyTrainedColumns({ ...rows, columns }, options);
  rows.notes.push(...describeMissingColumns({ ...rows, columns }, options));
  const given = textColumns?.map((wanted) => requireColumn(rows.name, columns, wanted));
  const evidence = gatherEvidence(
    columns,
    sample.map((row) => row.cells),
  );
  const label = labelColumn === undefined ? -1 : findColumn(columns, labelColumn);
  const ranked = columns.length === 1 || sample.length === 0 ? [0] : rankTextColumns(evidence, [label]);
  const text = given ?? ranked.slice(0, 1);
  if (text.length === 0) {
    throw new InputError(
      `No column of ${rows.name} looks like text; choose the text column from ${quoteList(columns)}.`,
    );
  }
  return {
    ...rows,
    batches: all,
    columns,
    textColumns: text.map((column) => columns[column]),
    otherTextColumns: given ? [] : ranked.slice(1).map((column) => columns[column]),
    textOf: (cells) => joinText(text, (column) => getFullText(rows.header, column, (index) => cells[index] ?? "")),
  };
}

/** A .zip keeps its list of files at its end, so it cannot be streamed. */
async function openSoleTable({ name, chunks, seekable }: ByteSource, options: RowOptions): Promise<RowStream> {
  const maxRows = Number.POSITIVE_INFINITY;
  const { head, all } = await peek(chunks, SIGNATURE_LENGTH);
  if (identify(name, concatenate(head)) !== "zip") return openRows({ name, chunks: all, seekable }, options, maxRows);
  const { files } = await unpack({ name, bytes: await collect({ name, chunks: all }) }, MAX_BYTES);
  if (files.length > 1)
    throw new InputError(`${name} holds ${files.length} tables; unpack it and score one at a time.`);
  return openFileRows(files[0], options, maxRows);
}
