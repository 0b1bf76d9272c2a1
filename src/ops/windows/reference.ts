import * as tf from "@tensorflow/tfjs-core";
import { NO_ROW, pickRows } from "../layouts";
import type { Ragged } from "../ragged";

export function windowsReference(x: tf.Tensor2D, layout: Ragged, span: number, before: number): tf.Tensor2D {
  const { offsets, texts, textOf } = layout;
  const shifted = Array.from({ length: span }, (_, place) => {
    const picks = textOf.map((text, token) => {
      const neighbour = token + place - before;
      const within = token < offsets[texts] && neighbour >= offsets[text] && neighbour < offsets[text + 1];
      return within ? neighbour : NO_ROW;
    });
    return pickRows(x, picks);
  });
  return tf.concat(shifted, 1);
}
