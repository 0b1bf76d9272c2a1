import type { Corpus } from "../../text/corpus";
import { paced } from "../../text/paced";
import type { SparseRows } from "../../text/sparse-rows";
import type { Row, Vectorizer, WordColumns } from "./vectorizer";

/** Texts as rows of features. A row lasts until the next call. */
export interface Rows {
  count: number;
  /** The rows that are kept in memory: all, or the first of a large file. */
  first: SparseRows;
  get(index: number): Row;
}

/** 128 MB. Rows past it are made afresh each time: a million tweets' would take gigabytes. */
const KEPT_ENTRIES = 16_000_000;
const KEPT_ROWS = 200_000;

/** Makes the first rows once and keeps them. */
export async function keepRows(
  { count, make, sizeAtMost }: { count: number; make(index: number): Row; sizeAtMost(index: number): number },
  breathe: () => Promise<void>,
): Promise<Rows> {
  let room = 0;
  let keptCount = 0;
  while (keptCount < Math.min(count, KEPT_ROWS) && room < KEPT_ENTRIES) room += sizeAtMost(keptCount++);
  const offsets = new Int32Array(keptCount + 1);
  const columns = new Int32Array(room);
  const values = new Float32Array(room);
  const squaredLengths = new Float64Array(keptCount);
  await paced(keptCount, breathe, (index) => {
    const row = make(index);
    const start = offsets[index];
    let end = start;
    for (let i = row.start; i < row.end; i++, end++) {
      columns[end] = row.columns[i];
      values[end] = row.values[i];
    }
    offsets[index + 1] = end;
    squaredLengths[index] = row.squaredLength;
    return end - start;
  });
  // One reused object: in shuffled order, an object for each row would cost a cache miss.
  const view: Row = { start: 0, end: 0, squaredLength: 0, columns, values };
  function getRow(index: number): Row {
    if (index >= keptCount) return make(index);
    view.start = offsets[index];
    view.end = offsets[index + 1];
    view.squaredLength = squaredLengths[index];
    return view;
  }
  return { count, first: { offsets, columns, values }, get: getRow };
}

/** The TF-IDF rows of a corpus. */
export async function createRows(corpus: Corpus, vectorizer: Vectorizer, breathe: () => Promise<void>): Promise<Rows> {
  const { words, ids, offsets } = corpus;
  const columnsOfWord: WordColumns[] = [];
  await paced(words.length, breathe, (word) => {
    columnsOfWord.push(vectorizer.columnsOf(words[word]));
    return columnsOfWord[word].grams.length;
  });

  function make(index: number): Row {
    const text: WordColumns[] = [];
    for (let i = offsets[index]; i < offsets[index + 1]; i++) text.push(columnsOfWord[ids[i]]);
    return vectorizer.vectorize(text);
  }

  function sizeAtMost(index: number): number {
    let size = 0;
    // A token adds at most its word, a pair and its grams.
    for (let i = offsets[index]; i < offsets[index + 1]; i++) size += 2 + columnsOfWord[ids[i]].grams.length;
    return size;
  }
  return keepRows({ count: offsets.length - 1, make, sizeAtMost }, breathe);
}
