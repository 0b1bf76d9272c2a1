import * as tf from "@tensorflow/tfjs-core";
import { indices } from "../../data/random";
import { intTensor } from "../kernel";
import type { AdamRates, AdamState } from "./index";

/** Stock tensors cannot be written in place, so the rows are replaced by a gather from old and new together. */
function replaceRows(table: tf.Tensor, rows: Int32Array, replacements: tf.Tensor): tf.Tensor {
  const sources = indices(table.shape[0]);
  rows.forEach((row, i) => {
    sources[row] = table.shape[0] + i;
  });
  return tf.gather(tf.concat([table, replacements]), intTensor(sources));
}

export function adamReference(state: AdamState, raw: tf.Tensor, rates: AdamRates, rows?: Int32Array): void {
  const gradient = rates.scale ? tf.mul(raw, rates.scale) : raw;
  // Padding rows of the gradient are updated along with the rest, and then dropped.
  const padded = new Int32Array(gradient.shape[0]);
  padded.set(rows ?? []);
  const read = (variable: tf.Variable): tf.Tensor => (rows ? tf.gather(variable, intTensor(padded)) : variable);
  const write = (variable: tf.Variable, next: tf.Tensor): void =>
    variable.assign(rows ? replaceRows(variable, rows, next) : next);
  const mean = tf.add(tf.mul(read(state.mean), rates.beta1), tf.mul(gradient, 1 - rates.beta1));
  const square = tf.add(tf.mul(read(state.square), rates.beta2), tf.mul(tf.square(gradient), 1 - rates.beta2));
  const change = tf.div(tf.mul(mean, rates.stepSize), tf.add(tf.sqrt(square), rates.epsilon));
  const kept = rates.decay ? tf.mul(read(state.value), 1 - rates.decay) : read(state.value);
  write(state.value, tf.sub(kept, change));
  write(state.mean, mean);
  write(state.square, square);
}
