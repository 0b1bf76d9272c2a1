import * as tf from "@tensorflow/tfjs-core";
import type { Curve } from "./index";

export function curveReference(x: tf.Tensor2D, name: Curve): tf.Tensor2D {
  if (name === "relu") return tf.relu(x);
  if (name === "tanh") return tf.tanh(x);
  const swing =
    name === "gelu"
      ? tf.erf(tf.mul(x, Math.SQRT1_2))
      : tf.tanh(tf.mul(tf.mul(x, Math.sqrt(2 / Math.PI)), tf.add(tf.mul(tf.square(x), 0.044715), 1)));
  return tf.mul(tf.mul(x, 0.5), tf.add(swing, 1));
}
