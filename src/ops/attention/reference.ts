import * as tf from "@tensorflow/tfjs-core";
import { type Dropout, dropoutFactor } from "../dropout";
import { invert, NO_ROW, paddedTokens, pickRows, splitEvenly } from "../layouts";
import type { Ragged } from "../ragged";
import type { Heads } from "./index";

/** The share that token q gives token k in a head has the mask's index (q × heads + head) × MASK_STRIDE + k. */
const MASK_STRIDE = 4096;

function maskOfShares(dropout: Dropout, { texts, longest, offsets }: Ragged, heads: number): tf.Tensor {
  const mask = new Float32Array(texts * heads * longest * longest);
  for (let row = 0; row < texts * heads * longest; row++) {
    const first = offsets[Math.floor(row / (heads * longest))];
    const head = Math.floor(row / longest) % heads;
    const start = ((first + (row % longest)) * heads + head) * MASK_STRIDE + first;
    for (let k = 0; k < longest; k++) mask[row * longest + k] = dropoutFactor(dropout, start + k);
  }
  return tf.tensor(mask, [texts, heads, longest, longest]);
}

export function attentionReference(x: tf.Tensor2D, layout: Ragged, { heads, width, dropout }: Heads): tf.Tensor2D {
  const { texts, longest } = layout;
  const picks = paddedTokens(layout);
  const byHead = (part: tf.Tensor): tf.Tensor =>
    tf.transpose(tf.reshape(part, [texts, longest, heads, width]), [0, 2, 1, 3]);
  const parts = splitEvenly(pickRows(x, picks), x.shape[1] / (heads * width), 1).map(byHead);
  const [q, k = q, v = q] = parts; // [B, heads, T, width]
  const hidePadding = tf.tensor(
    Float32Array.from(picks, (token) => (token === NO_ROW ? -1e9 : 0)),
    [texts, 1, 1, longest],
  );
  const scores = tf.add(tf.mul(tf.matMul(q, k, false, true), width ** -0.5), hidePadding);
  const shares = tf.softmax(scores);
  const kept = dropout?.threshold ? tf.mul(shares, maskOfShares(dropout, layout, heads)) : shares;
  const mixed = tf.transpose(tf.matMul(kept, v), [0, 2, 1, 3]);
  return pickRows(tf.reshape(mixed, [texts * longest, heads * width]), invert(picks, x.shape[0]));
}
