import { type Planes, writeLogits, zeroPlanes } from "./planes";
import { softmax } from "./softmax";
import type { Problem, Solver } from "./solver";
import type { Row } from "./vectorizer";

/** Every row moves the bias, so at the full rate it would swing far more than any weight. */
const BIAS_SHARE = 0.02;

/** Plain stochastic gradient descent on the cross-entropy. It has no penalty: stopping early keeps it smooth. */
export class Sgd implements Solver {
  readonly planes: Planes;
  private readonly steps: Float64Array;

  constructor(
    private readonly problem: Problem,
    private rate: number,
  ) {
    this.planes = zeroPlanes(problem.features, problem.classWeights.length);
    this.steps = new Float64Array(problem.classWeights.length);
  }

  /** With no optimum to reach, every row is infinitely far from it, and the validation loss ends training. */
  step(index: number, row: Row, logits: Float32Array): number {
    const { planes, steps } = this;
    const label = this.problem.labels[index];
    writeLogits(planes.measure(row), logits, 0);
    softmax(logits, steps);
    const size = this.rate * this.problem.classWeights[label];
    for (let c = 0; c < steps.length; c++) steps[c] = size * (Number(c === label) - steps[c]);
    planes.moveLogits(row, steps, BIAS_SHARE);
    return Number.POSITIVE_INFINITY;
  }

  slowDown(): void {
    this.rate /= 2;
  }
}
