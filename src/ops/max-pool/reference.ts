import * as tf from "@tensorflow/tfjs-core";
import { withGradient } from "../kernel";
import { NO_ROW, paddedTokens, pickRows } from "../layouts";
import type { Ragged } from "../ragged";

const NEVER_HIGHEST = -1e30;

/** The stock `max` would give its whole gradient to every row of a tie, so this picks the first. */
export function maxOfRunsReference(x: tf.Tensor2D, runs: Pick<Ragged, "texts" | "offsets" | "longest">): tf.Tensor2D {
  const { texts, longest } = runs;
  const picks = paddedTokens(runs);
  const padded = tf.reshape(pickRows(x, picks), [texts, longest, x.shape[1]]);
  return withGradient([padded], () => {
    const penalties = Float32Array.from(picks, (row) => (row === NO_ROW ? NEVER_HIGHEST : 0));
    const highest = tf.argMax(tf.add(padded, tf.tensor3d(penalties, [texts, longest, 1])), 1);
    const places = tf.reshape(tf.range(0, longest, 1, "int32"), [longest, 1]);
    const chosen = tf.cast(tf.equal(tf.expandDims(highest, 1), places), "float32");
    return {
      value: tf.sum<tf.Tensor2D>(tf.mul(padded, chosen), 1),
      saved: [chosen],
      backward: (dy, [chosen]) => [tf.mul(tf.expandDims(dy, 1), chosen)],
    };
  });
}
