import * as tf from "@tensorflow/tfjs-core";

export const lossCase = (loss, rows, classes, scale) => ({
  shapes: [[rows, classes]],
  scale,
  prepare() {
    const labels = tf.tensor1d(
      Array.from({ length: rows }, (_, row) => (row * 7) % classes),
      "int32",
    );
    // Every fourth row is padding.
    const weights = tf.tensor1d(Array.from({ length: rows }, (_, row) => (3 - (row % 4)) / 2));
    return (logits) => loss(logits, { labels, weights });
  },
});
