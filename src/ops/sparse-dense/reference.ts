import * as tf from "@tensorflow/tfjs-core";
import { type Activation, activationReference } from "../dense/activation";
import type { SparseMatrix } from "./index";

export function sparseDenseReference(x: SparseMatrix, weights: tf.Tensor2D, activation: Activation = {}): tf.Tensor2D {
  const [rows, inputs] = [x.offsets.length - 1, weights.shape[0]];
  const full = new Float32Array(rows * inputs);
  for (let row = 0; row < rows; row++) {
    for (let entry = x.offsets[row]; entry < x.offsets[row + 1]; entry++) {
      full[row * inputs + x.columns[entry]] += x.values[entry];
    }
  }
  return activationReference(tf.matMul(tf.tensor2d(full, [rows, inputs]), weights), activation);
}
