import { type Planes, writeLogits, zeroPlanes } from "./planes";
import type { CostlyProblem, Solver } from "./solver";
import type { Row } from "./vectorizer";

/**
 * A one-against-the-rest linear SVM with the squared hinge loss, solved by dual coordinate descent
 * (Hsieh, Chang, Lin, Keerthi and Sundararajan, 2008). Each step solves exactly for one row's dual variables.
 */
export class Svm implements Solver {
  readonly planes: Planes;
  /** [rows, planes] */
  private readonly duals: Float32Array;

  constructor(private readonly problem: CostlyProblem) {
    this.planes = zeroPlanes(problem.features, problem.classWeights.length);
    this.duals = new Float32Array(problem.labels.length * this.planes.count);
  }

  step(index: number, row: Row, logits: Float32Array): number {
    const { planes, duals } = this;
    const { labels, classWeights, cost } = this.problem;
    const margins = planes.measure(row);
    writeLogits(margins, logits, 0);
    let violation = 0;
    for (let plane = 0; plane < planes.count; plane++) {
      const side = planes.classOf(plane) === labels[index] ? 1 : -1;
      // As in LIBLINEAR, a row among “the rest” has no class weight.
      const softness = 0.5 / (cost * (side === 1 || planes.count === 1 ? classWeights[labels[index]] : 1));
      const at = index * planes.count + plane;
      const gradient = side * margins[plane] - 1 + softness * duals[at];
      if (duals[at] === 0 && gradient >= 0) continue;
      const dual = Math.fround(Math.max(0, duals[at] - gradient / (this.squaredLength(row, plane) + 1 + softness)));
      this.move(row, plane, side * (dual - duals[at]));
      duals[at] = dual;
      violation = Math.max(violation, Math.abs(gradient));
    }
    return violation;
  }

  /** These two are all that changes where each plane scales the features in its own way. */
  protected squaredLength(row: Row, _plane: number): number {
    return row.squaredLength;
  }

  protected move(row: Row, plane: number, step: number): void {
    this.planes.move(row, plane, step);
  }
}
