import type { RowModel } from "../linear/row-model";
import type { Row } from "../linear/vectorizer";
import { classify, type Tree } from "./tree";

/** Roughly the work of one walk down a tree. */
export const WALK_WORK = 500;

/** A forest, grown or growing, as a classifier of sparse rows. */
export class Ballot implements RowModel {
  /** All zero between calls. */
  private readonly dense: Float32Array;
  private readonly votes: Int32Array;
  private readonly result: Float32Array;

  /** `leanings` are added to the logarithms of the classes' votes. */
  constructor(
    private readonly trees: Tree[],
    width: number,
    private readonly leanings: Float32Array,
  ) {
    this.dense = new Float32Array(width);
    this.votes = new Int32Array(leanings.length);
    this.result = new Float32Array(leanings.length);
  }

  logits(row: Row): Float32Array {
    this.count(row, 0, this.votes.fill(0));
    return this.logitsOf(this.votes);
  }

  workOf(): number {
    return WALK_WORK * (this.trees.length + 1);
  }

  /** Adds a vote from each tree, from number `first` on. */
  count({ start, end, columns, values }: Row, first: number, votes: Int32Array): void {
    const { dense, trees } = this;
    for (let i = start; i < end; i++) dense[columns[i]] = values[i];
    for (let tree = first; tree < trees.length; tree++) votes[classify(trees[tree], dense)]++;
    for (let i = start; i < end; i++) dense[columns[i]] = 0;
  }

  /** Each class starts with one vote, so that none is ruled out. */
  logitsOf(votes: Int32Array): Float32Array {
    const { result, leanings } = this;
    for (let c = 0; c < votes.length; c++) result[c] = Math.log1p(votes[c]) + leanings[c];
    return result;
  }
}
