import * as tf from "@tensorflow/tfjs-core";
import type { Ragged } from "../ragged";

export function meanPoolReference(x: tf.Tensor2D, { texts, offsets }: Ragged): tf.Tensor2D {
  const tokens = x.shape[0];
  const shares = new Float32Array(texts * tokens);
  for (let text = 0; text < texts; text++) {
    const [start, end] = [offsets[text], offsets[text + 1]];
    shares.fill(1 / (end - start), text * tokens + start, text * tokens + end);
  }
  return tf.matMul(tf.tensor2d(shares, [texts, tokens]), x);
}
