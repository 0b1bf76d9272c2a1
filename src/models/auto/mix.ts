import { indices } from "../../data/random";
import { paced } from "../../text/paced";
import { softmax } from "../linear/softmax";
import { minimise } from "./minimise";

/** A few numbers need no more rows than make this many logits, and the fit stays under a second. */
const MOST_LOGITS = 100_000;
/** Of the slope of a row's mean loss. */
const TOLERANCE = 2e-4;

/** An affine map from several models' logits to one model's. */
export interface Mix {
  /** One for each model. */
  weights: number[];
  /** One for each class. */
  biases: number[];
  /** [models, classes, classes]: what each logit adds to each class's, so that 4 stars can speak for 5. */
  crossings?: number[];
}

export interface MixProblem {
  /** Each model's, [rows, classes], of rows that it did not train on. */
  logits: Float32Array[];
  labels: Int32Array;
  classWeights: Float32Array;
  /** The weights that no rows would give. Biases and crossings would be zero. */
  expected: number[];
  /** The precision of a normal prior around those. Without one for crossings, there are none. */
  stiffness: { weights: number; biases: number; crossings?: number };
  breathe(): Promise<void>;
}

/** Adds the weighted logits of the row that starts at `at` to `sums`, without the biases. */
export function addMixed({ weights, crossings }: Mix, logits: Float32Array[], at: number, sums: Float64Array): void {
  const classes = sums.length;
  for (let m = 0; m < logits.length; m++) {
    for (let from = 0; from < classes; from++) {
      const logit = logits[m][at + from];
      sums[from] += weights[m] * logit;
      if (crossings) for (let c = 0; c < classes; c++) sums[c] += crossings[(m * classes + from) * classes + c] * logit;
    }
  }
}

export function mixLogits(mix: Mix, logits: Float32Array[]): Float32Array {
  const mixed = new Float32Array(logits[0].length);
  const sums = new Float64Array(mix.biases.length);
  for (let at = 0; at < mixed.length; at += sums.length) {
    sums.set(mix.biases);
    addMixed(mix, logits, at, sums);
    mixed.set(sums, at);
  }
  return mixed;
}

/** The mix with the least class-weighted cross-entropy, given the prior. No model's weight is negative. */
export async function fitMix(problem: MixProblem): Promise<Mix> {
  const { logits, labels, classWeights, expected, stiffness, breathe } = problem;
  const classes = classWeights.length;
  const count = Math.min(labels.length, Math.floor(MOST_LOGITS / classes));
  const rows = indices(count).map((i) => Math.floor((i * labels.length) / count));
  const biasesAt = logits.length;
  const crossingsAt = biasesAt + classes;
  const start = new Float64Array(crossingsAt + (stiffness.crossings ? logits.length * classes ** 2 : 0));
  start.set(expected);
  const precisions = start.map((_, i) =>
    i < biasesAt ? stiffness.weights : i < crossingsAt ? stiffness.biases : (stiffness.crossings ?? 0),
  );
  const toMix = (point: Float64Array): Mix => ({
    weights: [...point.subarray(0, biasesAt)],
    biases: [...point.subarray(biasesAt, crossingsAt)],
    crossings: stiffness.crossings ? [...point.subarray(crossingsAt)] : undefined,
  });

  async function at(point: Float64Array): Promise<{ value: number; gradient: Float64Array }> {
    const mix = toMix(point);
    const gradient = point.map((value, i) => precisions[i] * (value - start[i]));
    let value = gradient.reduce((sum, slope, i) => sum + (slope * (point[i] - start[i])) / 2, 0);
    const sums = new Float64Array(classes);
    const probabilities = new Float64Array(classes);
    await paced(count, breathe, (i) => {
      const label = labels[rows[i]];
      const first = rows[i] * classes;
      for (let c = 0; c < classes; c++) sums[c] = mix.biases[c];
      addMixed(mix, logits, first, sums);
      value += classWeights[label] * (softmax(sums, probabilities) - sums[label]);
      for (let c = 0; c < classes; c++) {
        const error = classWeights[label] * (probabilities[c] - Number(c === label));
        gradient[biasesAt + c] += error;
        for (let m = 0; m < logits.length; m++) {
          gradient[m] += error * logits[m][first + c];
          if (!mix.crossings) continue;
          for (let from = 0; from < classes; from++) {
            gradient[crossingsAt + (m * classes + from) * classes + c] += error * logits[m][first + from];
          }
        }
      }
      return classes;
    });
    return { value, gradient };
  }

  return toMix(await minimise({ start, nonNegative: biasesAt, tolerance: TOLERANCE * count, at }));
}
