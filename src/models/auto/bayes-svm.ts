import { paced } from "../../text/paced";
import { type Planes, zeroPlanes } from "../linear/planes";
import type { Rows } from "../linear/rows";
import type { CostlyProblem, Problem, Solver } from "../linear/solver";
import { Svm } from "../linear/svm";
import type { Row } from "../linear/vectorizer";

/**
 * For each feature and plane, the square of naive Bayes's log-count ratio: how much likelier the feature is in the
 * plane's class than in the rest. Only the `chosen` rows count, and every count starts at one.
 */
async function squaredRatios(
  { features, labels, classWeights }: Problem,
  rows: Pick<Rows, "get">,
  chosen: Int32Array,
  breathe: () => Promise<void>,
): Promise<Planes> {
  const ratios = zeroPlanes(features, classWeights.length);
  const { weights: inside, count } = ratios;
  const everywhere = new Int32Array(features);
  const entriesInside = new Float64Array(count);
  let entries = 0;
  await paced(chosen.length, breathe, (place) => {
    const { start, end, columns } = rows.get(chosen[place]);
    const plane = labels[chosen[place]] - ratios.classOf(0);
    for (let i = start; i < end; i++) everywhere[columns[i]]++;
    entries += end - start;
    if (plane < 0) return end - start;
    for (let i = start; i < end; i++) inside[columns[i] * count + plane]++;
    entriesInside[plane] += end - start;
    return end - start;
  });
  const odds = entriesInside.map((own) => (entries - own + features) / (own + features));
  await paced(features, breathe, (feature) => {
    for (let plane = 0, at = feature * count; plane < count; plane++, at++) {
      inside[at] = Math.log((odds[plane] * (inside[at] + 1)) / (everywhere[feature] - inside[at] + 1)) ** 2;
    }
    return count;
  });
  return ratios;
}

/**
 * The SVM of `linear/svm.ts` on features scaled by their naive Bayes ratios (Wang and Manning, 2012), which lets a few
 * telling words outweigh many mild ones. The scales are folded into the planes, so these apply to plain rows.
 */
class BayesSvm extends Svm {
  /** `scales` is [features, planes]. */
  constructor(
    problem: CostlyProblem,
    private readonly scales: Float32Array,
  ) {
    super(problem);
  }

  protected override squaredLength({ start, end, columns, values }: Row, plane: number): number {
    const { scales } = this;
    const { count } = this.planes;
    let sum = 0;
    for (let i = start; i < end; i++) sum += scales[columns[i] * count + plane] * values[i] * values[i];
    return sum;
  }

  protected override move({ start, end, columns, values }: Row, plane: number, step: number): void {
    const { scales } = this;
    const { weights, biases, count } = this.planes;
    biases[plane] += step;
    for (let i = start; i < end; i++) {
      const at = columns[i] * count + plane;
      weights[at] += step * scales[at] * values[i];
    }
  }
}

export async function createBayesSvm(
  problem: CostlyProblem,
  rows: Pick<Rows, "get">,
  chosen: Int32Array,
  breathe: () => Promise<void>,
): Promise<Solver> {
  return new BayesSvm(problem, (await squaredRatios(problem, rows, chosen, breathe)).weights);
}
