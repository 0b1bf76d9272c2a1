import type { Calibration } from "../basics/calibration";

/** The temperature stays between this and its inverse. */
const MAX_TEMPERATURE = 100;
const MAX_NEWTON_STEPS = 50;
const STEP_TOLERANCE = 1e-4;
/** The prior mean of the class weights' exponent: 1 for a model that fits its weighted loss, and less for a regularized one. */
const PRIOR_EXPONENT = 0.5;

/** The column of the largest value in one row of a flat [rows, classes] array. A tie goes to the first. */
function argmax(scores: Float32Array, row: number, classes: number): number {
  const start = row * classes;
  let best = 0;
  for (let c = 1; c < classes; c++) if (scores[start + c] > scores[start + best]) best = c;
  return best;
}

/** Probabilities from logits, both [rows, classes], flat. */
export function softmaxRows(logits: Float32Array, classes: number, temperature = 1): Float32Array {
  const probabilities = new Float32Array(logits.length);
  for (let row = 0, start = 0; start < logits.length; row++, start += classes) {
    const top = logits[start + argmax(logits, row, classes)];
    let sum = 0;
    for (let i = start; i < start + classes; i++) {
      probabilities[i] = Math.exp((logits[i] - top) / temperature);
      sum += probabilities[i];
    }
    for (let i = start; i < start + classes; i++) probabilities[i] /= sum;
  }
  return probabilities;
}

/** Sums over rows: cross-entropy times the row's class weight, and how many rows are right. */
export function tallyLogits(
  logits: Float32Array,
  labels: Int32Array,
  classWeights: Float32Array,
): { loss: number; correct: number } {
  const classes = classWeights.length;
  let loss = 0;
  let correct = 0;
  labels.forEach((label, row) => {
    const start = row * classes;
    const best = argmax(logits, row, classes);
    const top = logits[start + best];
    let sum = 0;
    for (let i = start; i < start + classes; i++) sum += Math.exp(logits[i] - top);
    loss += classWeights[label] * (Math.log(sum) + top - logits[start + label]);
    if (best === label) correct++;
  });
  return { loss, correct };
}

/** Calibrated probabilities from logits. Dividing by `decisionWeights` undoes the class weights of training. */
export function calibrateLogits(logits: Float32Array, classCount: number, calibration: Calibration): Float32Array {
  const { temperature, decisionWeights } = calibration;
  const offsets = decisionWeights?.map((weight) => temperature * Math.log(weight));
  const shifted = offsets ? logits.map((logit, i) => logit - offsets[i % classCount]) : logits;
  return softmaxRows(shifted, classCount, temperature);
}

/** The logarithm of the inverse temperature, and the exponent of the class weights. */
type Coefficients = [logScale: number, exponent: number];

/** The penalized cross-entropy at `parameters`, and the Gauss-Newton step from there. */
function evaluateObjective(
  logits: Float32Array,
  labels: Int32Array,
  logWeights: Float64Array,
  [logScale, exponent]: Coefficients,
): { loss: number; step: Coefficients } {
  const classCount = logWeights.length;
  const scale = Math.exp(logScale);
  const smoothing = 1 / (labels.length + 2);
  const scores = new Float64Array(classCount);
  // x is a score's derivative by `logScale`, and y its derivative by `exponent`. The priors come first.
  let [slopeX, slopeY, curvatureX, curvatureY, curvatureXY] = [logScale, exponent - PRIOR_EXPONENT, 1, 1, 0];
  let loss = (slopeX ** 2 + slopeY ** 2) / 2;
  for (let row = 0; row < labels.length; row++) {
    let maxScore = Number.NEGATIVE_INFINITY;
    for (let c = 0; c < classCount; c++) {
      scores[c] = scale * logits[row * classCount + c] - exponent * logWeights[c];
      maxScore = Math.max(maxScore, scores[c]);
    }
    let [sum, sumX, sumY, sumXX, sumYY, sumXY] = [0, 0, 0, 0, 0, 0];
    for (let c = 0; c < classCount; c++) {
      const x = scale * logits[row * classCount + c];
      const y = -logWeights[c];
      const odds = Math.exp(scores[c] - maxScore);
      const target = c === labels[row] ? 1 - smoothing : smoothing / (classCount - 1);
      sum += odds;
      sumX += odds * x;
      sumY += odds * y;
      sumXX += odds * x * x;
      sumYY += odds * y * y;
      sumXY += odds * x * y;
      loss -= target * (scores[c] - maxScore);
      slopeX -= target * x;
      slopeY -= target * y;
    }
    loss += Math.log(sum);
    slopeX += sumX / sum;
    slopeY += sumY / sum;
    curvatureX += sumXX / sum - (sumX / sum) ** 2;
    curvatureY += sumYY / sum - (sumY / sum) ** 2;
    curvatureXY += sumXY / sum - (sumX * sumY) / sum ** 2;
  }
  const determinant = curvatureX * curvatureY - curvatureXY ** 2;
  return {
    loss,
    step: [
      (curvatureXY * slopeY - curvatureY * slopeX) / determinant,
      (curvatureXY * slopeX - curvatureX * slopeY) / determinant,
    ],
  };
}

/**
 * Temperature scaling (Guo et al. 2017) on held-out rows, with a prior correction for the `classWeights` of training:
 * `decisionWeights` is a fitted power of those. The decision rule multiplies them back in, so it selects the largest logit.
 *
 * Two guards fade as rows are added. As in Platt scaling, n rows support a confidence of at most (n + 1) / (n + 2), so
 * a set with no mistakes does not make the model certain; and a normal prior of variance 1 on the temperature's logarithm
 * and on the exponent keeps a handful of rows from moving them far.
 */
export function fitCalibration(logits: Float32Array, labels: Int32Array, classWeights: Float32Array): Calibration {
  const minWeight = Math.min(...classWeights);
  const logWeights = Float64Array.from(classWeights, (weight) => Math.log(weight / minWeight));
  const maxLogScale = Math.log(MAX_TEMPERATURE);
  let parameters: Coefficients = [0, PRIOR_EXPONENT];
  let current = evaluateObjective(logits, labels, logWeights, parameters);
  for (let count = 0, damping = 1; count < MAX_NEWTON_STEPS; count++) {
    const stepLength = Math.hypot(...current.step);
    const rate = damping / Math.max(1, stepLength);
    if (!(rate * stepLength > STEP_TOLERANCE)) break;
    const logScale = Math.max(-maxLogScale, Math.min(maxLogScale, parameters[0] + rate * current.step[0]));
    const candidate: Coefficients = [logScale, parameters[1] + rate * current.step[1]];
    const next = evaluateObjective(logits, labels, logWeights, candidate);
    if (next.loss < current.loss) [parameters, current, damping] = [candidate, next, 1];
    else damping /= 4;
  }
  const [logScale, exponent] = parameters;
  const temperature = Math.exp(-logScale);
  if (logWeights.every((logWeight) => logWeight === 0)) return { temperature };
  return { temperature, decisionWeights: Array.from(logWeights, (logWeight) => Math.exp(exponent * logWeight)) };
}

/** For logits that no class weights have shifted. */
export function fitTemperature(logits: Float32Array, labels: Int32Array, classCount: number): number {
  return fitCalibration(logits, labels, new Float32Array(classCount).fill(1)).temperature;
}
