import * as tf from "@tensorflow/tfjs-core";
import { fusedDevice, type Kernel, withGradient } from "./kernel";

/** [B] each. A row of weight 0 is padding. */
export interface Targets {
  labels: tf.Tensor1D;
  weights: tf.Tensor1D;
}

/** [B, C] -> [2]: the weighted sum of the rows' losses, and how many rows have their label on top. */
export type Loss = (logits: tf.Tensor2D, targets: Targets) => tf.Tensor1D;

const SHARED = { logits: "in", labels: "in", weights: "in", rows: "int", classes: "int" } as const;
export const FORWARD_SLOTS = { tally: "out", ...SHARED } as const;
export const BACKWARD_SLOTS = { dLogits: "out", dTally: "in", ...SHARED } as const;

function countCorrect(logits: tf.Tensor2D, { labels, weights }: Targets): tf.Tensor {
  return withGradient([logits], () => ({
    value: tf.sum(tf.cast(tf.logicalAnd(tf.equal(tf.argMax(logits, 1), labels), tf.greater(weights, 0)), "float32")),
    saved: [],
    backward: () => [tf.zeros(logits.shape)],
  }));
}

/** `reference` gives the weighted sum alone. */
export function defineLoss(
  forward: Kernel<typeof FORWARD_SLOTS>,
  backward: Kernel<typeof BACKWARD_SLOTS>,
  reference: (logits: tf.Tensor2D, targets: Targets) => tf.Tensor,
): Loss {
  return (logits, targets) => {
    const device = fusedDevice();
    if (!device) return tf.stack([reference(logits, targets), countCorrect(logits, targets)]) as tf.Tensor1D;
    const shared = { ...targets, rows: logits.shape[0], classes: logits.shape[1] };
    return withGradient([logits], () => {
      const tally = device.allocate<tf.Rank.R1>([2]);
      device.launch(forward, { tally, logits, ...shared });
      return {
        value: tally,
        saved: [logits],
        backward: (dTally, [logits]) => {
          const dLogits = device.allocate(logits.shape);
          device.launch(backward, { dLogits, dTally, logits, ...shared });
          return [dLogits];
        },
      };
    });
  };
}
