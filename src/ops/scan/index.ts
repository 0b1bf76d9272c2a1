import * as tf from "@tensorflow/tfjs-core";
import { denseWeightGradient } from "../dense";
import { type Dropout, NO_DROPOUT } from "../dropout";
import { allocateGradient, fusedDevice, kernel, withGradient } from "../kernel";
import type { Ragged } from "../ragged";
import { CELLS, type Cell } from "./cells";
import { STEPS, scanReference } from "./reference";
import { lstmStepOnWebgl } from "./webgl";

const SHARED = {
  weights: "in",
  offsets: "in",
  byLength: "in",
  cell: "int",
  texts: "int",
  directions: "int",
  units: "int",
  key: "int",
  threshold: "int",
} as const;

/** `record` is [N, D, slots, H], as `CELLS` lists it; it is null, and `recording` 0, outside training. */
export const scanForward = kernel("scanForward", {
  last: "out",
  record: "out",
  projected: "in",
  recording: "int",
  ...SHARED,
});

/** `dRecurrent`, the gradient of the state's projection, is null where it equals `dProjected`: in all but the GRU. */
export const scanBackward = kernel("scanBackward", {
  dProjected: "out",
  dRecurrent: "out",
  dLast: "in",
  record: "in",
  ...SHARED,
});

/**
 * Runs a recurrent cell over every text and gives its last states, [B, D·H]; an empty text's are zero.
 * `projected` [N, D·G·H] is the input projection, hoisted into one `dense`. `weights` [D, H + 1, G·H] is recurrent,
 * with its bias as the last row. A second direction reads backwards. Dropout masks the state on its way into
 * `weights`, by the index (direction × B + text) × H + unit.
 */
export function scan(
  cell: Cell,
  projected: tf.Tensor2D,
  weights: tf.Tensor3D,
  layout: Ragged,
  dropout: Dropout = NO_DROPOUT,
): tf.Tensor2D {
  const device = fusedDevice();
  if (!device) {
    const step = cell === "lstm" && tf.getBackend() === "webgl" ? lstmStepOnWebgl : STEPS[cell];
    return scanReference(step, projected, weights, layout, dropout);
  }
  const [tokens, directions, units] = [projected.shape[0], weights.shape[0], weights.shape[1] - 1];
  const { offsets, byLength } = layout.device;
  const shared = { offsets, byLength, cell: CELLS[cell].code, texts: layout.texts, directions, units, ...dropout };
  const recordWidth = CELLS[cell].slots * units;
  const forward = (record: tf.Tensor | null): tf.Tensor2D => {
    const last = device.allocate([layout.texts, directions * units]);
    device.launch(scanForward, { last, record, projected, recording: record ? 1 : 0, weights, ...shared });
    return last;
  };
  if (tf.engine().state.gradientDepth === 0) return forward(null);
  return withGradient([projected, weights], () => {
    const record = device.allocate([tokens, directions * recordWidth]);
    return {
      value: forward(record),
      saved: [record, weights],
      backward: (dLast, [record, weights]) => {
        const dProjected = device.allocate(projected.shape);
        const dRecurrent = cell === "gru" ? device.allocate(projected.shape) : null;
        const dWeights = allocateGradient(device, weights);
        device.launch(scanBackward, { dProjected, dRecurrent, dLast, record, weights, ...shared });
        device.launch(denseWeightGradient, {
          dWeights,
          x: record,
          dz: dRecurrent ?? dProjected,
          rows: tokens,
          inputs: units,
          outputs: weights.shape[2],
          groups: directions,
          xStride: recordWidth,
        });
        return [dProjected, dWeights];
      },
    };
  });
}
