import * as tf from "@tensorflow/tfjs-core";
import { type Activation, activationReference } from "./activation";

export function denseReference(x: tf.Tensor2D, weights: tf.Tensor2D, activation: Activation = {}): tf.Tensor2D {
  const [matrix, bias] = tf.split(weights, [x.shape[1], 1]);
  return activationReference(tf.add(tf.matMul(x, matrix), bias), activation);
}
