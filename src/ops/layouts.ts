import * as tf from "@tensorflow/tfjs-core";
import { intTensor, withGradient } from "./kernel";
import type { Ragged } from "./ragged";

/** Stands for a row of zeros among the picks. */
export const NO_ROW = -1;

function gatherOrZero(x: tf.Tensor2D, picks: Int32Array): tf.Tensor2D {
  const zeroRow = x.shape[0];
  const padded = tf.pad(x, [
    [0, 1],
    [0, 0],
  ]);
  return tf.gather(padded, intTensor(picks.map((row) => (row === NO_ROW ? zeroRow : row))));
}

/**
 * How the references move between ragged and padded layouts. No row may be picked twice, which makes the gradient
 * another gather; the stock gradient costs rows × picks.
 */
export function pickRows(x: tf.Tensor2D, picks: Int32Array): tf.Tensor2D {
  return withGradient([x], () => ({
    value: gatherOrZero(x, picks),
    saved: [],
    backward: (dy) => [gatherOrZero(dy, invert(picks, x.shape[0]))],
  }));
}

/** For each of `rows` rows, where it was picked. */
export function invert(picks: Int32Array, rows: number): Int32Array {
  const places = new Int32Array(rows).fill(NO_ROW);
  picks.forEach((row, place) => {
    if (row !== NO_ROW) places[row] = place;
  });
  return places;
}

/** The picks that lay a batch out as [B, longest]. */
export function paddedTokens({ texts, offsets, longest }: Pick<Ragged, "texts" | "offsets" | "longest">): Int32Array {
  const picks = new Int32Array(texts * longest).fill(NO_ROW);
  for (let text = 0; text < texts; text++) {
    for (let token = offsets[text]; token < offsets[text + 1]; token++) {
      picks[text * longest + token - offsets[text]] = token;
    }
  }
  return picks;
}

/** The stock `split`, whose gradient fails when there is only one part. */
export function splitEvenly(x: tf.Tensor, parts: number, axis = 0): tf.Tensor[] {
  return parts === 1 ? [x] : tf.split(x, parts, axis);
}
