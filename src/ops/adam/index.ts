import type * as tf from "@tensorflow/tfjs-core";
import { fusedDevice, intTensor, kernel } from "../kernel";
import { adamReference } from "./reference";

/** A weight with the running means of its gradient and of its gradient's square. */
export interface AdamState {
  value: tf.Variable;
  mean: tf.Variable;
  square: tf.Variable;
}

/** `stepSize` and `epsilon` include the bias corrections. */
export interface AdamRates {
  stepSize: number;
  epsilon: number;
  beta1: number;
  beta2: number;
  /** The share of itself that the weight loses, as in AdamW. */
  decay?: number;
  /** One number, which multiplies the gradient. */
  scale?: tf.Tensor;
}

/** The gradient is [count, width]. Its row i belongs to the weight's row `rows[i]` if `sparse`, and otherwise i. */
export const adamUpdate = kernel("adamUpdate", {
  value: "out",
  mean: "out",
  square: "out",
  gradient: "in",
  rows: "in",
  sparse: "int",
  count: "int",
  width: "int",
  stepSize: "float",
  epsilon: "float",
  beta1: "float",
  beta2: "float",
  decay: "float",
  scale: "in",
  scaled: "int",
});

/** One step of Adam, in place. With `rows`, which must be distinct, only those rows and their moments change. */
export function adam(state: AdamState, gradient: tf.Tensor, rates: AdamRates, rows?: Int32Array): void {
  const device = fusedDevice();
  if (!device) {
    adamReference(state, gradient, rates, rows);
    return;
  }
  const width = gradient.shape[gradient.rank - 1];
  const { stepSize, epsilon, beta1, beta2, decay = 0, scale = null } = rates;
  // Spreading here would cost a twentieth of a GPU step's host time.
  device.launch(adamUpdate, {
    value: state.value,
    mean: state.mean,
    square: state.square,
    gradient,
    rows: rows ? intTensor(rows) : null,
    sparse: rows ? 1 : 0,
    count: gradient.size / width,
    width,
    stepSize,
    epsilon,
    beta1,
    beta2,
    decay,
    scale,
    scaled: scale ? 1 : 0,
  });
}
