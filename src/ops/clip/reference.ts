import * as tf from "@tensorflow/tfjs-core";

export function clippingScaleReference(gradients: tf.Tensor[], limit: number): tf.Tensor1D {
  const norm = tf.sqrt(tf.sum(tf.stack(gradients.map((gradient) => tf.sum(tf.square(gradient)))), 0, true));
  return tf.div(limit, tf.maximum(norm, limit));
}
