import { indices, type Random, shuffle } from "../../data/random";
import type { Rows } from "../linear/rows";

/**
 * Some rows' entries by column, with the columns shuffled and the highest value first within each. So a stretch of
 * entries is a random set of columns, already sorted for finding thresholds.
 */
export interface ColumnIndex {
  /** The k-th of the shuffled columns has the entries from `columnStarts[k]` up to `columnStarts[k + 1]`. */
  columnStarts: Int32Array;
  columns: Int32Array;
  rows: Int32Array;
  values: Float32Array;
  /** Row r's entries are listed in `rowEntries`, in rising order, from `rowStarts[r]` up to `rowStarts[r + 1]`. */
  rowStarts: Int32Array;
  rowEntries: Int32Array;
}

function accumulate(counts: Int32Array): void {
  for (let i = 1; i < counts.length; i++) counts[i] += counts[i - 1];
}

/** Indexes `count` rows from `first` on, numbering them from zero. Yields the work done since it last did. */
export function* indexColumns(
  source: Rows,
  { first, count, width }: { first: number; count: number; width: number },
  random: Random,
): Generator<number, ColumnIndex> {
  const order = shuffle(indices(width), random);
  const rankOf = new Int32Array(width);
  for (let rank = 0; rank < width; rank++) rankOf[order[rank]] = rank;

  const columnStarts = new Int32Array(width + 1);
  const rowStarts = new Int32Array(count + 1);
  for (let row = 0; row < count; row++) {
    const { start, end, columns } = source.get(first + row);
    for (let i = start; i < end; i++) columnStarts[rankOf[columns[i]] + 1]++;
    rowStarts[row + 1] = end - start;
    yield 10 * (end - start + 1);
  }
  accumulate(columnStarts);
  accumulate(rowStarts);

  // A 32-bit float leaves the low 29 bits of a double free. With the row in them, the native sort orders both.
  const size = rowStarts[count];
  const keys = new Float64Array(size);
  const keyHalves = new Int32Array(keys.buffer);
  const nextInColumn = columnStarts.slice();
  for (let row = 0; row < count; row++) {
    const { start, end, columns, values } = source.get(first + row);
    for (let i = start; i < end; i++) {
      const entry = nextInColumn[rankOf[columns[i]]]++;
      keys[entry] = -values[i];
      keyHalves[2 * entry] |= row;
    }
    yield 10 * (end - start + 1);
  }

  const [columns, rows, rowEntries] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
  const values = new Float32Array(size);
  const nextInRow = rowStarts.slice();
  for (let rank = 0; rank < width; rank++) {
    const [start, end] = [columnStarts[rank], columnStarts[rank + 1]];
    if (end - start > 1) keys.subarray(start, end).sort();
    for (let entry = start; entry < end; entry++) {
      columns[entry] = order[rank];
      rows[entry] = keyHalves[2 * entry] & (2 ** 29 - 1);
      values[entry] = -keys[entry];
      rowEntries[nextInRow[rows[entry]]++] = entry;
    }
    yield 30 * (end - start + 1);
  }
  return { columnStarts, columns, rows, values, rowStarts, rowEntries };
}
