import type { Random } from "../../data/random";
import type { Learner, ModelState, Tally } from "../architecture";
import type { FittedInput } from "../linear/input";
import { CHUNK_WORK, logitsInChunks, RowTally } from "../linear/row-model";
import type { Problem } from "../linear/solver";
import { Ballot, WALK_WORK } from "./ballot";
import { indexColumns } from "./column-index";
import { Grower } from "./grower";
import { packTrees, type Tree } from "./tree";

/** A tree's cost grows faster than its rows, so a larger file is cut into parts, which share out the trees. */
const MOST_ROWS = 40_000;
const MOST_ENTRIES = 4_000_000;
/** The training curves follow this many rows, by the votes of the trees that did not draw them. */
const WATCHED_ROWS = 500;
/** Pure leaves undo most of a weighted draw, so votes are weighed too, by this power of the class weights. */
const VOTE_BALANCE = 0.25;
/** The progress, in rows, of a chunk that finishes no tree. Multiples of a power of two add up exactly. */
const SLIVER = 2 ** -16;

/** One epoch grows the whole forest, and the epoch's rows are shared out among the trees as its progress. */
export class ForestLearner implements Learner {
  parameters = 0;
  readonly keepsLatest = true;
  private readonly trees: Tree[] = [];
  private readonly classes: number;
  private readonly leanings: Float32Array;
  private readonly ballot: Ballot;
  private readonly watchedVotes: Int32Array[];
  private untalliedRows = 0;

  constructor(
    private readonly input: FittedInput,
    private readonly problem: Problem,
    private readonly size: number,
    private readonly random: Random,
  ) {
    this.classes = problem.classWeights.length;
    this.leanings = problem.classWeights.map((weight) => VOTE_BALANCE * Math.log(weight));
    this.ballot = new Ballot(this.trees, input.width, this.leanings);
    const length = Math.min(WATCHED_ROWS, input.train.count);
    this.watchedVotes = Array.from({ length }, () => new Int32Array(this.classes));
  }

  *epoch(): Iterable<number> {
    const { trees, size } = this;
    let reported = 0;
    let work = 0;
    for (const step of this.growForest()) {
      work += step;
      if (work < CHUNK_WORK && step > 0) continue;
      const due = Math.ceil((this.input.train.count * trees.length) / size / SLIVER) * SLIVER;
      const rows = Math.max(SLIVER, due - reported);
      reported += rows;
      this.untalliedRows += rows;
      work = 0;
      yield rows;
    }
  }

  async takeTally(): Promise<Tally> {
    const tally = new RowTally(this.problem.classWeights);
    this.watchedVotes.forEach((votes, row) => {
      tally.add(this.ballot.logitsOf(votes), this.problem.labels[row]);
    });
    const { loss, correct } = tally.take();
    const scale = this.untalliedRows / this.watchedVotes.length;
    this.untalliedRows = 0;
    return { loss: loss * scale, correct: correct * scale };
  }

  validationLogits(): AsyncIterable<Float32Array> {
    return logitsInChunks(this.ballot, this.input.validation, this.classes);
  }

  /** Trees have no rate to lower. */
  onPlateau(): void {}

  hasConverged(): boolean {
    return this.trees.length === this.size;
  }

  async snapshot(): Promise<ModelState> {
    const { terms, arrays } = this.input.state;
    return { terms, arrays: { ...arrays, ...packTrees(this.trees), leanings: this.leanings } };
  }

  dispose(): void {}

  /** Yields the work done since it last did, and zero after each tree. */
  private *growForest(): Generator<number> {
    const { input, trees, size, random } = this;
    const { train, width } = input;
    const { offsets } = train.first;
    const entriesARow = offsets[offsets.length - 1] / (offsets.length - 1);
    const mostRows = Math.min(MOST_ROWS, Math.ceil(MOST_ENTRIES / entriesARow));
    const parts = Math.ceil(train.count / mostRows);
    while (trees.length < size) {
      const part = Math.floor((trees.length * parts) / size);
      const first = Math.floor((train.count * part) / parts);
      const count = Math.floor((train.count * (part + 1)) / parts) - first;
      const index = yield* indexColumns(train, { first, count, width }, random);
      const labels = this.problem.labels.subarray(first, first + count);
      const grower = new Grower(index, labels, this.problem.classWeights, random);
      while (trees.length * parts < (part + 1) * size) {
        const tree = yield* grower.grow();
        yield WALK_WORK * this.watchedVotes.length;
        this.plant(tree, (row) => row >= first && grower.drew(row - first));
        yield 0;
      }
    }
  }

  private plant(tree: Tree, drew: (row: number) => boolean): void {
    const number = this.trees.push(tree) - 1;
    this.parameters += tree.thresholds.length;
    this.watchedVotes.forEach((votes, row) => {
      if (!drew(row)) this.ballot.count(this.input.train.get(row), number, votes);
    });
  }
}
