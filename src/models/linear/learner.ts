import { indices, type Random, shuffle } from "../../data/random";
import type { Learner, ModelState, Tally } from "../architecture";
import type { FittedInput } from "./input";
import type { Planes } from "./planes";
import { CHUNK_WORK, logitsInChunks, type RowModel, RowTally } from "./row-model";
import { READINGS_AN_EPOCH, RunningMean } from "./running-mean";
import type { Problem, Solver } from "./solver";
import { withPlanes } from "./state";
import { linearModel, Vote } from "./vote";

/** Training is over when the rows' margins are, on average, this close to optimal. */
const TOLERANCE = 0.03;

/** Feeds shuffled rows to one solver, or to several that then vote. */
export class LinearLearner implements Learner {
  readonly parameters: number;
  readonly keepsLatest: boolean;
  private readonly means: RunningMean[];
  private readonly tally: RowTally;
  private readonly classes: number;
  private meanViolation = Number.POSITIVE_INFINITY;

  constructor(
    private readonly input: FittedInput,
    private readonly problem: Problem,
    private readonly solvers: Solver[],
    private readonly random: Random,
  ) {
    this.means = solvers.map(({ planes }) => new RunningMean(planes));
    this.keepsLatest = solvers.every((solver) => !solver.slowDown);
    this.tally = new RowTally(problem.classWeights);
    this.classes = problem.classWeights.length;
    this.parameters = solvers.reduce((sum, { planes }) => sum + planes.weights.length + planes.biases.length, 0);
  }

  *epoch(): Iterable<number> {
    const { train } = this.input;
    const order = shuffle(indices(train.count), this.random);
    const vote = new Vote(this.solvers.length, this.classes);
    const model = this.model();
    const stageOf = (rows: number): number => Math.floor((rows * READINGS_AN_EPOCH) / order.length);
    let violation = 0;
    for (let done = 0; done < order.length; ) {
      const start = done;
      for (let work = 0; work < CHUNK_WORK && done < order.length; done++) {
        const row = train.get(order[done]);
        for (const solver of this.solvers) {
          violation += solver.step(order[done], row, vote.logits);
          vote.cast();
        }
        this.tally.add(vote.close(), this.problem.labels[order[done]]);
        work += model.workOf(row);
        if (stageOf(done + 1) > stageOf(done)) for (const mean of this.means) mean.takeReading();
      }
      if (done === order.length) this.meanViolation = violation / order.length;
      yield done - start;
    }
  }

  async takeTally(): Promise<Tally> {
    return this.tally.take();
  }

  validationLogits(): AsyncIterable<Float32Array> {
    return logitsInChunks(this.model(), this.input.validation, this.classes);
  }

  onPlateau(): void {
    for (const solver of this.solvers) solver.slowDown?.();
  }

  hasConverged(): boolean {
    return this.meanViolation < TOLERANCE;
  }

  async snapshot(): Promise<ModelState> {
    return withPlanes(this.input.state, this.voters());
  }

  dispose(): void {}

  private voters(): Planes[] {
    return this.means.map((mean) => mean.planes);
  }

  private model(): RowModel {
    return linearModel(this.voters(), this.classes);
  }
}
