import * as tf from "@tensorflow/tfjs-core";
import type { Targets } from "../loss";

export function softmaxLossReference(logits: tf.Tensor2D, { labels, weights }: Targets): tf.Tensor {
  const weighted = tf.mul(tf.oneHot(labels, logits.shape[1], 1, 0, "float32"), tf.expandDims(weights, 1));
  return tf.neg(tf.sum(tf.mul(weighted, tf.logSoftmax(logits))));
}
