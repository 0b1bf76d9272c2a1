import type { Planes } from "./planes";
import type { Row } from "./vectorizer";

export interface Problem {
  features: number;
  labels: Int32Array;
  classWeights: Float32Array;
}

export interface CostlyProblem extends Problem {
  /** C: the price of a row's loss, against half the squared length of the weights. */
  cost: number;
}

/** One way to find a linear model's planes, a row at a time. */
export interface Solver {
  readonly planes: Planes;
  /** Writes the row's logits from before the step. Returns how far from optimal the row was, in margins. */
  step(index: number, row: Row, logits: Float32Array): number;
  /** Only a solver with a learning rate has this. */
  slowDown?(): void;
}
