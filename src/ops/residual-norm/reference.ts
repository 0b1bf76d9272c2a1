import * as tf from "@tensorflow/tfjs-core";

export function residualNormReference(
  x: tf.Tensor2D,
  residual: tf.Tensor2D,
  weights: tf.Tensor2D,
  epsilon: number,
): tf.Tensor2D {
  const sum = tf.add(x, residual);
  const centred = tf.sub(sum, tf.mean(sum, 1, true));
  const normalised = tf.mul(centred, tf.rsqrt(tf.add(tf.mean(tf.square(centred), 1, true), epsilon)));
  const [gain, bias] = tf.split(weights, 2);
  return tf.add(tf.mul(normalised, gain), bias);
}
