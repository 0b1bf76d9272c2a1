import * as tf from "@tensorflow/tfjs-core";
import type { Targets } from "../loss";

export function sigmoidLossReference(logits: tf.Tensor2D, { labels, weights }: Targets): tf.Tensor {
  const truths = tf.oneHot(labels, logits.shape[1], 1, 0, "float32");
  const losses = tf.sub(tf.softplus(logits), tf.mul(truths, logits));
  return tf.sum(tf.mul(losses, tf.expandDims(weights, 1)));
}
