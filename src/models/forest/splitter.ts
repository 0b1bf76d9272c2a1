import type { ColumnIndex } from "./column-index";

/** Searching one row's entries costs about as much as passing over this many of a column's. */
const ROW_COST = 12;
const FEW_HITS = 24;

/**
 * Finds the best split of a node within a stretch of the index. It touches only entries that are there: rows without
 * one have a zero, below every TF-IDF value, and are counted by subtraction. Dense rows have an entry in every column.
 */
export class Splitter {
  /** The rows in the bag. A node is a range of them. */
  readonly members: Int32Array;
  /** Each row's place in `members`, or -1 out of the bag. */
  readonly places: Int32Array;
  /** How many times each row was drawn. */
  readonly draws: Int32Array;
  /** The draws of each class in the node being split. */
  readonly totals: Int32Array;
  /** The best split found: its rows with the higher values are those of `hits[from]` up to `hits[to]`. */
  readonly best = { column: 0, threshold: 0, from: 0, to: 0 };
  /** The node's entries within the stretch, in the index's order. */
  readonly hits: Int32Array;
  /** Counts up; the caller resets it. */
  work = 0;
  private readonly highs: Int32Array;

  constructor(
    readonly index: ColumnIndex,
    readonly labels: Int32Array,
    classes: number,
  ) {
    this.members = new Int32Array(labels.length);
    this.places = new Int32Array(labels.length);
    this.draws = new Int32Array(labels.length);
    this.totals = new Int32Array(classes);
    this.highs = new Int32Array(classes);
    this.hits = new Int32Array(index.rows.length + 1);
  }

  /** False if the node's rows are all alike in the entries from `first` up to `last`. */
  search(start: number, end: number, first: number, last: number): boolean {
    const byRows = ROW_COST * (end - start);
    const count =
      byRows < last - first ? this.scanRows(start, end, first, last) : this.scanColumns(start, end, first, last);
    this.work += Math.min(byRows, last - first) + 10 * count + this.totals.length;
    return count > 0 && this.sweep(count);
  }

  private scanColumns(start: number, end: number, first: number, last: number): number {
    const { hits, places } = this;
    const { rows } = this.index;
    let count = 0;
    for (let entry = first; entry < last; entry++) {
      // Whether a row is in the node cannot be predicted, so it is written either way and kept by arithmetic.
      const place = places[rows[entry]];
      hits[count] = entry;
      count += ((start - 1 - place) & (place - end)) >>> 31;
    }
    return count;
  }

  private scanRows(start: number, end: number, first: number, last: number): number {
    const { hits, members } = this;
    const { rowStarts, rowEntries } = this.index;
    let count = 0;
    for (let place = start; place < end; place++) {
      const rowEnd = rowStarts[members[place] + 1];
      let at = rowStarts[members[place]];
      for (let span = rowEnd - at; span > 1; ) {
        const half = span >> 1;
        at += half & ((rowEntries[at + half - 1] - first) >> 31);
        span -= half;
      }
      if (at < rowEnd && rowEntries[at] < first) at++;
      while (at < rowEnd && rowEntries[at] < last) hits[count++] = rowEntries[at++];
    }
    if (count > FEW_HITS) hits.subarray(0, count).sort();
    else insertionSort(hits, count);
    return count;
  }

  /** Gini impurity is least where the sum over both sides of Σ (class's draws)² / (side's draws) is greatest. */
  private sweep(count: number): boolean {
    const { hits, labels, draws, totals, highs, best } = this;
    const { columns, rows, values } = this.index;
    let size = 0;
    let squares = 0;
    for (let c = 0; c < totals.length; c++) {
      size += totals[c];
      squares += totals[c] * totals[c];
    }
    let bestPurity = 0;
    for (let from = 0, to = 0; from < count; from = to) {
      const column = columns[hits[from]];
      let highSize = 0;
      let highSquares = 0;
      let lowSquares = squares;
      for (let more = true; more; ) {
        const entry = hits[to++];
        const label = labels[rows[entry]];
        const weight = draws[rows[entry]];
        highSquares += weight * (weight + 2 * highs[label]);
        lowSquares += weight * (weight - 2 * (totals[label] - highs[label]));
        highs[label] += weight;
        highSize += weight;
        more = to < count && columns[hits[to]] === column;
        const next = more ? values[hits[to]] : 0;
        if (next === values[entry] || highSize === size) continue;
        const purity = highSquares / highSize + lowSquares / (size - highSize);
        if (purity <= bestPurity) continue;
        bestPurity = purity;
        const middle = Math.fround((values[entry] + next) / 2);
        best.column = column;
        best.threshold = middle < values[entry] ? middle : next;
        best.from = from;
        best.to = to;
      }
      for (let hit = from; hit < to; hit++) highs[labels[rows[hits[hit]]]] = 0;
    }
    return bestPurity > 0;
  }
}

/** For a handful, quicker than a call to the native sort. */
function insertionSort(list: Int32Array, count: number): void {
  for (let i = 1; i < count; i++) {
    const item = list[i];
    let at = i;
    for (; at > 0 && list[at - 1] > item; at--) list[at] = list[at - 1];
    list[at] = item;
  }
}
