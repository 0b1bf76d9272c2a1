import { LOGITS_PER_MARGIN, type Planes, writeLogits, zeroPlanes } from "./planes";
import { softmax } from "./softmax";
import type { CostlyProblem, Solver } from "./solver";
import type { Row } from "./vectorizer";

const MOST_NEWTON_STEPS = 30;
/** Newton's method squares its error, so a step this short leaves next to none. */
const SHORT_STEP = 0.1;

/**
 * Multinomial logistic regression, by stochastic dual coordinate ascent (Shalev-Shwartz and Zhang, 2013). A row's dual
 * variables are its errors, probability less truth, and the weights are the sum of -C × error × row. Each step finds
 * the errors that the row will have once the weights have moved by them.
 */
export class Logistic implements Solver {
  readonly planes: Planes;
  /** [rows, classes] */
  private readonly errors: Float32Array;
  private readonly settled: Float64Array;
  private readonly probabilities: Float64Array;
  private readonly steps: Float64Array;

  constructor(private readonly problem: CostlyProblem) {
    const classes = problem.classWeights.length;
    this.planes = zeroPlanes(problem.features, classes);
    this.errors = new Float32Array(problem.labels.length * classes);
    this.settled = new Float64Array(classes);
    this.probabilities = new Float64Array(classes);
    this.steps = new Float64Array(classes);
  }

  step(index: number, row: Row, logits: Float32Array): number {
    const { planes, errors, probabilities, steps } = this;
    const { labels, classWeights, cost } = this.problem;
    const label = labels[index];
    writeLogits(planes.measure(row), logits, 0);
    // C is for the one plane of two classes, as in scikit-learn, and each of their logits is half of that plane.
    const price = (cost * classWeights[label]) / (planes.count === 1 ? 2 : 1);
    const stiffness = price * (row.squaredLength + 1);
    this.settle(index, logits, stiffness);
    let largest = 0;
    for (let c = 0, at = index * steps.length; c < steps.length; c++, at++) {
      const error = Math.fround(probabilities[c] - Number(c === label));
      steps[c] = price * (errors[at] - error);
      errors[at] = error;
      largest = Math.max(largest, Math.abs(steps[c]));
    }
    planes.moveLogits(row, steps);
    return (largest * (row.squaredLength + 1)) / LOGITS_PER_MARGIN;
  }

  /**
   * Solves u = logits - stiffness × (errors at u - present errors) by Newton's method, and leaves softmax(u) in
   * `probabilities`. The Jacobian is diagonal plus rank one; steps are damped so that they always descend (Bach, 2010).
   */
  private settle(index: number, logits: Float32Array, stiffness: number): void {
    const { errors, settled, probabilities, steps } = this;
    const classes = settled.length;
    const label = this.problem.labels[index];
    for (let c = 0; c < classes; c++) settled[c] = logits[c];
    softmax(settled, probabilities);
    for (let round = 0; round < MOST_NEWTON_STEPS; round++) {
      let pull = 0;
      let give = 0;
      for (let c = 0; c < classes; c++) {
        const change = probabilities[c] - Number(c === label) - errors[index * classes + c];
        const diagonal = 1 + stiffness * probabilities[c];
        steps[c] = (logits[c] - settled[c] - stiffness * change) / diagonal;
        pull += probabilities[c] * steps[c];
        give += probabilities[c] / diagonal;
      }
      let least = Number.POSITIVE_INFINITY;
      let most = Number.NEGATIVE_INFINITY;
      for (let c = 0; c < classes; c++) {
        const load = stiffness * probabilities[c];
        steps[c] += ((pull / give) * load) / (1 + load);
        least = Math.min(least, steps[c]);
        most = Math.max(most, steps[c]);
      }
      const length = most - least;
      const damping = length < SHORT_STEP ? 1 : Math.log1p(length) / length;
      for (let c = 0; c < classes; c++) settled[c] += damping * steps[c];
      softmax(settled, probabilities);
      if (length < SHORT_STEP) return;
    }
  }
}
