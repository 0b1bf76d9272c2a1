import type { Random } from "../../data/random";
import type { ColumnIndex } from "./column-index";
import { Splitter } from "./splitter";
import { HIGH, LOW, SPLIT_SIZE, type Tree } from "./tree";

/** A small node often has none of the columns tried. Each further try takes this many times as many. */
const WIDENING = 4;
const WORK_A_REPORT = 50_000;

/** Grows trees until their leaves are pure, each on a bootstrap sample of one index's rows (Breiman, 2001). */
export class Grower {
  private readonly splitter: Splitter;
  /** The running sum of the rows' class weights. */
  private readonly reach: Float64Array;
  /** Scratch for one tree, which has fewer splits than rows. After the splits comes the link to the root. */
  private readonly splits: Int32Array;
  private readonly thresholds: Float32Array;

  constructor(
    index: ColumnIndex,
    labels: Int32Array,
    classWeights: Float32Array,
    private readonly random: Random,
  ) {
    this.splitter = new Splitter(index, labels, classWeights.length);
    this.reach = new Float64Array(labels.length);
    let sum = 0;
    for (let row = 0; row < labels.length; row++) {
      sum += classWeights[labels[row]];
      this.reach[row] = sum;
    }
    this.splits = new Int32Array(labels.length * SPLIT_SIZE + 1);
    this.thresholds = new Float32Array(labels.length);
  }

  /** Whether the latest tree learnt from a row. */
  drew(row: number): boolean {
    return this.splitter.draws[row] > 0;
  }

  /** Yields the work done since it last did. */
  *grow(): Generator<number, Tree> {
    const { splitter, splits, thresholds } = this;
    const { totals, best } = splitter;
    const rootLink = splits.length - 1;
    /** Nodes yet to grow: their range of the bag, and where in `splits` the link to them goes. */
    const waiting = [0, this.drawBag(), rootLink];
    let count = 0;
    while (waiting.length > 0) {
      let link = waiting.pop() as number;
      let end = waiting.pop() as number;
      const start = waiting.pop() as number;
      totals.fill(0);
      this.addToTotals(start, end, 1);
      // Most rows lack any one word, so the low side is the large one: it is followed here, and never counted afresh.
      while (!this.isPure() && this.findSplit(start, end)) {
        const middle = this.partition(end);
        this.addToTotals(middle, end, -1);
        splits[link] = count;
        splits[count * SPLIT_SIZE] = best.column;
        thresholds[count] = best.threshold;
        waiting.push(middle, end, count * SPLIT_SIZE + HIGH);
        link = count++ * SPLIT_SIZE + LOW;
        end = middle;
        if (splitter.work < WORK_A_REPORT) continue;
        yield splitter.work;
        splitter.work = 0;
      }
      splits[link] = ~this.commonestClass();
    }
    return {
      root: splits[rootLink],
      splits: splits.slice(0, count * SPLIT_SIZE),
      thresholds: thresholds.slice(0, count),
    };
  }

  /** Draws as many times as there are rows, each row with odds of its class's weight. Gives the number of distinct ones. */
  private drawBag(): number {
    const { reach, splitter } = this;
    const { draws, members, places } = splitter;
    draws.fill(0);
    for (let draw = 0; draw < reach.length; draw++) {
      const point = this.random() * reach[reach.length - 1];
      let row = 0;
      for (let span = reach.length; span > 1; ) {
        const half = span >> 1;
        row += half * Number(reach[row + half - 1] <= point);
        span -= half;
      }
      draws[row]++;
    }
    let size = 0;
    for (let row = 0; row < draws.length; row++) {
      places[row] = draws[row] > 0 ? size : -1;
      if (draws[row] > 0) members[size++] = row;
    }
    splitter.work += 30 * draws.length;
    return size;
  }

  private addToTotals(start: number, end: number, sign: number): void {
    const { totals, members, labels, draws } = this.splitter;
    for (let place = start; place < end; place++) totals[labels[members[place]]] += sign * draws[members[place]];
  }

  private isPure(): boolean {
    const { totals } = this.splitter;
    let present = 0;
    for (let c = 0; c < totals.length; c++) if (totals[c] > 0) present++;
    return present <= 1;
  }

  private commonestClass(): number {
    const { totals } = this.splitter;
    let best = 0;
    for (let c = 1; c < totals.length; c++) if (totals[c] > totals[best]) best = c;
    return best;
  }

  /** Tries a stretch of the square root of the number of columns, placed so that every column is as likely. */
  private findSplit(start: number, end: number): boolean {
    const { columnStarts } = this.splitter.index;
    const width = columnStarts.length - 1;
    for (let span = Math.ceil(Math.sqrt(width)); span < width; span *= WIDENING) {
      const last = 1 + Math.floor(this.random() * (width + span - 1));
      const [from, to] = [columnStarts[Math.max(0, last - span)], columnStarts[Math.min(width, last)]];
      if (this.splitter.search(start, end, from, to)) return true;
    }
    return this.splitter.search(start, end, 0, columnStarts[width]);
  }

  /** Moves the best split's high rows to the end of the node, and gives the place where they start. */
  private partition(end: number): number {
    const { best, hits, index, members, places } = this.splitter;
    let middle = end;
    for (let hit = best.from; hit < best.to; hit++) {
      const row = index.rows[hits[hit]];
      const displaced = members[--middle];
      members[places[row]] = displaced;
      places[displaced] = places[row];
      members[middle] = row;
      places[row] = middle;
    }
    return middle;
  }
}
