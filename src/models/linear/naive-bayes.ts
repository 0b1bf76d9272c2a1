import { paced } from "../../text/paced";
import { LOGITS_PER_MARGIN, writeLogits, zeroPlanes } from "./planes";
import type { Rows } from "./rows";
import type { Problem, Solver } from "./solver";

/**
 * Multinomial naive Bayes, whose log-probabilities are linear in the row. It is solved here, whole, so that no
 * validation sees a part of the counts; its steps only measure the rows.
 */
export async function solveNaiveBayes(
  { features, labels, classWeights }: Problem,
  rows: Rows,
  smoothing: number,
  breathe: () => Promise<void>,
): Promise<Solver> {
  const classes = classWeights.length;
  /** [features, classes] */
  const counts = new Float32Array(features * classes).fill(smoothing);
  const totals = new Float64Array(classes).fill(features * smoothing);
  const priors = new Float64Array(classes);
  await paced(rows.count, breathe, (index) => {
    const { start, end, columns, values } = rows.get(index);
    const label = labels[index];
    const weight = classWeights[label];
    priors[label] += weight;
    for (let i = start; i < end; i++) {
      counts[columns[i] * classes + label] += weight * values[i];
      totals[label] += weight * values[i];
    }
    return end - start;
  });

  const planes = zeroPlanes(features, classes);
  /** Two classes' logits are opposites, so their one plane holds half of the difference. */
  function weightOf(plane: number, likelihood: (label: number) => number): number {
    const logit = planes.count === 1 ? Math.log(likelihood(1) / likelihood(0)) / 2 : Math.log(likelihood(plane));
    return logit / LOGITS_PER_MARGIN;
  }
  // Against the mean likelihood, which changes no probability and keeps the weights small.
  await paced(features, breathe, (feature) => {
    const likelihood = (label: number): number => (features * counts[feature * classes + label]) / totals[label];
    for (let plane = 0; plane < planes.count; plane++) {
      planes.weights[feature * planes.count + plane] = weightOf(plane, likelihood);
    }
    return classes;
  });
  // A class with no training row must still have a finite logit.
  const prior = (label: number): number => (priors[label] || Number.EPSILON) / rows.count;
  for (let plane = 0; plane < planes.count; plane++) planes.biases[plane] = weightOf(plane, prior);

  return {
    planes,
    step(_index, row, logits) {
      writeLogits(planes.measure(row), logits, 0);
      return 0;
    },
  };
}
