import { cellTooLong, MAX_BYTES, MAX_CELL_LENGTH, MAX_ROWS, tooLarge, tooManyRows } from "./limits";
import { type ColumnHints, columnNames, type Row, type RowStream } from "./rows";
import type { Parsing } from "./summary";

/** A parsed file in memory. */
export interface Table extends ColumnHints {
  name: string;
  parsing: Parsing;
  /** As written; blank where there is none. */
  header: string[];
  columns: string[];
  above: Row[];
  notes: string[];
  /** By line number. */
  unreadableLines: Map<number, string>;
  length: number;
  line(row: number): number;
  /** More than the number of columns in a malformed row. */
  width(row: number): number;
  /** Empty beyond the row's width. */
  cell(row: number, column: number): string;
  /** True if the annotator did not accept the row's value in `labelCandidates`. */
  isRejected?(row: number): boolean;
}

const BLOCK_ROWS = 1024;

/** Cells end to end in one string, which takes a fraction of the memory of a string each. */
interface Block {
  text: string;
  lines: Uint32Array;
  /** For each row and one more, its first cell's place in `offsets`. */
  firstCells: Uint32Array;
  offsets: Uint32Array;
}

export async function readTable(stream: RowStream, maxRows = MAX_ROWS): Promise<Table> {
  const { name, parsing, header, above, notes, nativeColumnCount, labelCandidates } = stream;
  const blocks: Block[] = [];
  const pending: Row[] = [];
  const unreadableLines = new Map<number, string>();
  let length = 0;
  let size = 0;
  for await (const batch of stream.batches) {
    length += batch.length;
    if (length > maxRows) throw tooManyRows(name);
    for (const row of batch) {
      if (row.unreadable) unreadableLines.set(row.line, row.unreadable);
      size += row.unreadable?.length ?? 0;
      for (const cell of row.cells) {
        if (cell.length > MAX_CELL_LENGTH) throw cellTooLong(name, row.line);
        size += cell.length + 1;
      }
      if (size > MAX_BYTES) throw tooLarge(name);
      if (pending.push(row) === BLOCK_ROWS) blocks.push(pack(pending.splice(0)));
    }
  }
  blocks.push(pack(pending));
  return {
    name,
    parsing,
    header,
    columns: columnNames(header),
    above,
    notes,
    nativeColumnCount,
    labelCandidates,
    unreadableLines,
    length,
    ...accessors(blocks),
  };
}

function pack(rows: Row[]): Block {
  const cells: string[] = [];
  const firstCells = new Uint32Array(rows.length + 1);
  rows.forEach((row, i) => {
    for (const cell of row.cells) cells.push(cell);
    firstCells[i + 1] = cells.length;
  });
  const offsets = new Uint32Array(cells.length + 1);
  for (let i = 0; i < cells.length; i++) offsets[i + 1] = offsets[i] + cells[i].length;
  return { text: cells.join(""), lines: Uint32Array.from(rows, (row) => row.line), firstCells, offsets };
}

function accessors(blocks: Block[]): Pick<Table, "line" | "width" | "cell"> {
  const blockOf = (row: number): Block => blocks[Math.floor(row / BLOCK_ROWS)];
  return {
    line: (row) => blockOf(row).lines[row % BLOCK_ROWS],
    width(row) {
      const { firstCells } = blockOf(row);
      return firstCells[(row % BLOCK_ROWS) + 1] - firstCells[row % BLOCK_ROWS];
    },
    cell(row, column) {
      const { text, firstCells, offsets } = blockOf(row);
      const cell = firstCells[row % BLOCK_ROWS] + column;
      return cell < firstCells[(row % BLOCK_ROWS) + 1] ? text.slice(offsets[cell], offsets[cell + 1]) : "";
    },
  };
}

/** The table with a label column added at its right. */
export function withLabels(table: Table, name: string, labelOf: (row: number) => string, note: string): Table {
  const width = table.columns.length;
  const header = [...(width === 1 ? [table.header[0] || "text"] : table.header), name];
  return {
    ...table,
    header,
    columns: columnNames(header),
    notes: [...table.notes, note],
    width: (row) => Math.max(table.width(row), width) + 1,
    cell: (row, column) => (column === width ? labelOf(row) : table.cell(row, column < width ? column : column - 1)),
  };
}

export function cellsOf(table: Table, row: number): string[] {
  return Array.from({ length: Math.max(table.columns.length, table.width(row)) }, (_, i) => table.cell(row, i));
}

/** For showing or exporting a row: a line that could not be parsed is its first cell. */
export function writtenCellsOf(table: Table, row: number): string[] {
  const line = table.unreadableLines.get(table.line(row));
  return line === undefined ? cellsOf(table, row) : cellsOf(table, row).toSpliced(0, 1, line);
}

export function* columnOf(table: Table, column: number): Generator<string> {
  for (let row = 0; row < table.length; row++) yield table.cell(row, column);
}

/** Up to `count` rows from all over the table: files are often sorted by label. */
export function sampleRows(table: Table, count: number): string[][] {
  const taken = Math.min(count, table.length);
  const step = table.length / taken;
  // The golden ratio shifts each pick within its stretch, so that rows in a repeating pattern are all met.
  const pick = (i: number): number => Math.floor(i * step) + Math.floor(((i * 0.618034) % 1) * Math.floor(step));
  return Array.from({ length: taken }, (_, i) => cellsOf(table, pick(i)));
}
