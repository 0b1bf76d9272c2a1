import { CholeskyDecomposition, Matrix } from "ml-matrix";
import type { Mask } from "./masks";

const PENALTY = 1;

/** A class's probability, approximated as the intercept plus the weights of the units that stay. */
export interface Surrogate {
  weights: number[];
  intercept: number;
  /** Weighted R²: 1 when the approximation is exact, 0 when it is no better than a constant. */
  fit: number;
}

/** The weighted sums of least squares. X is the masks with a last column of ones; Y has a column for each class. */
interface Moments {
  /** XᵀWX; its lower triangle only. */
  xx: Float64Array[];
  /** XᵀWY, a row for each class. */
  xy: Float64Array[];
  /** The diagonal of YᵀWY. */
  yy: Float64Array;
}

/** Y is measured from the first mask's probabilities, so that a constant model gives exact zeros. */
function sumMoments(masks: Mask[], probabilities: Float32Array, classes: number): Moments {
  const units = masks[0].kept.length;
  const xx = Array.from({ length: units + 1 }, () => new Float64Array(units + 1));
  const xy = Array.from({ length: classes }, () => new Float64Array(units + 1));
  const yy = new Float64Array(classes);
  const ones = new Int32Array(units + 1);
  masks.forEach(({ kept, weight }, m) => {
    let count = 0;
    for (let unit = 0; unit < units; unit++) if (kept[unit]) ones[count++] = unit;
    ones[count++] = units;
    for (let i = 0; i < count; i++) {
      const row = xx[ones[i]];
      for (let j = 0; j <= i; j++) row[ones[j]] += weight;
    }
    for (let c = 0; c < classes; c++) {
      const y = probabilities[m * classes + c] - probabilities[c];
      const row = xy[c];
      for (let i = 0; i < count; i++) row[ones[i]] += weight * y;
      yy[c] += weight * y * y;
    }
  });
  return { xx, xy, yy };
}

/**
 * Weighted ridge regression with a free intercept, as scikit-learn's `Ridge(alpha=1)`, for every class from one
 * factorisation. `probabilities` is [masks, classes], flat.
 */
export function fitSurrogates(masks: Mask[], probabilities: Float32Array, classes: number): Surrogate[] {
  const units = masks[0].kept.length;
  const { xx, xy, yy } = sumMoments(masks, probabilities, classes);
  const system = new Matrix(units + 1, units + 1);
  for (let i = 0; i <= units; i++) {
    for (let j = 0; j <= i; j++) system.set(i, j, xx[i][j]).set(j, i, xx[i][j]);
    if (i < units) system.set(i, i, xx[i][i] + PENALTY);
  }
  const solution = new CholeskyDecomposition(system).solve(new Matrix(xy).transpose());

  return xy.map((sums, c) => {
    const coefficients = solution.getColumn(c);
    const weights = coefficients.slice(0, units);
    // At the solution, the squared error is YᵀWY - βᵀXᵀWY less the penalty.
    const explained = coefficients.reduce((total, beta, i) => total + beta * sums[i], 0);
    const error = yy[c] - explained - PENALTY * weights.reduce((total, beta) => total + beta * beta, 0);
    const variation = yy[c] - sums[units] ** 2 / xx[units][units];
    return {
      weights,
      intercept: coefficients[units] + probabilities[c],
      fit: variation > 0 ? 1 - error / variation : 1,
    };
  });
}
