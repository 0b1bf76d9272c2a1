import type * as tf from "@tensorflow/tfjs-core";
import { getCpuDevice } from "../cpu/backend";
import { dense } from "../dense";
import { type Dropout, getDropoutRate, NO_DROPOUT } from "../dropout";
import { embed, embedBackward, type SpatialDropout } from "../embed";
import { type FusedDevice, intTensor, kernel, withGradient } from "../kernel";
import { groupBy } from "../ragged";

// These kernels exist on the CPU only: on a GPU, small per-text products cost more than the multiply-adds they save.
const SHARED = { offsets: "in", texts: "int", inputs: "int", outputs: "int", key: "int", threshold: "int" } as const;

/** Row t of `coefficients` [N, inputs + 1] receives token t's factor for each of its text's dropped channels. */
const embedDenseForward = kernel("embedDenseForward", {
  y: "out",
  coefficients: "out",
  projected: "in",
  table: "in",
  weights: "in",
  ids: "in",
  ...SHARED,
});

const embedDenseInputGradient = kernel("embedDenseInputGradient", { dx: "out", dy: "in", weights: "in", ...SHARED });

const embedDenseWeightGradient = kernel("embedDenseWeightGradient", {
  dWeights: "out",
  coefficients: "in",
  dy: "in",
  ...SHARED,
});

/** `offsets` and `members` group the tokens by id, as for `embedBackward`. */
const embedDenseProjectedGradient = kernel("embedDenseProjectedGradient", {
  dProjected: "out",
  dy: "in",
  offsets: "in",
  members: "in",
  rows: "int",
  outputs: "int",
  threshold: "int",
});

/** `dense(embed(table, ids, spatial), weights)` from `projected = dense(table, weights)`; simd.as.ts has the identity. */
function subtractDroppedChannels(
  device: FusedDevice,
  [projected, table, weights]: tf.Tensor2D[],
  ids: Int32Array,
  { layout, dropout }: SpatialDropout,
): tf.Tensor2D {
  const [[rows, inputs], outputs] = [table.shape, weights.shape[1]];
  const shared = { offsets: layout.device.offsets, texts: layout.texts, inputs, outputs, ...dropout };
  return withGradient([projected, table, weights], () => {
    const y = device.allocate([ids.length, outputs]);
    const coefficients = device.allocate([ids.length, inputs + 1]);
    device.launch(embedDenseForward, { y, coefficients, projected, table, weights, ids: intTensor(ids), ...shared });
    return {
      value: y,
      saved: [coefficients, weights],
      backward: (dy, [coefficients, weights]) => {
        const { offsets, members } = groupBy(ids, rows);
        const groups = { offsets: intTensor(offsets), members: intTensor(members), rows };
        const dProjected = device.allocate([rows, outputs]);
        const dx = device.allocate([ids.length, inputs]);
        const dTable = device.allocate([rows, inputs]);
        const dWeights = device.allocate(weights.shape);
        device.launch(embedDenseInputGradient, { dx, dy, weights, ...shared });
        device.launch(embedBackward, { dTable, dy: dx, textOf: null, width: inputs, ...groups, ...NO_DROPOUT });
        device.launch(embedDenseWeightGradient, { dWeights, coefficients, dy, ...shared });
        device.launch(embedDenseProjectedGradient, {
          dProjected,
          dy,
          outputs,
          threshold: dropout.threshold,
          ...groups,
        });
        return [dProjected, dTable, dWeights];
      },
    };
  });
}

/**
 * The time of projecting each table row once, relative to projecting each token. The terms are the table's product,
 * the dropped channels' products, which are less efficient on short texts, and gathering the projected rows.
 */
export function estimateRelativeCost(
  [rows, inputs]: [number, number],
  tokenCount: number,
  textCount: number,
  dropout: Dropout,
): number {
  return rows / tokenCount + getDropoutRate(dropout) * (1.2 + (6 * textCount) / tokenCount) + 8 / inputs;
}

/**
 * `dense(embed(table, ids, spatial), weights)`, for a `table` that holds only the batch's distinct rows.
 * A caller that already has `embed(table, ids, spatial)` passes it as `embedded`.
 */
export function embedDense(
  table: tf.Tensor2D,
  ids: Int32Array,
  weights: tf.Tensor2D,
  spatial: SpatialDropout,
  embedded?: tf.Tensor2D,
): tf.Tensor2D {
  const device = getCpuDevice();
  if (!(device && estimateRelativeCost(table.shape, ids.length, spatial.layout.texts, spatial.dropout) < 1)) {
    return dense(embedded ?? embed(table, ids, spatial), weights);
  }
  const projected = dense(table, weights);
  if (spatial.dropout.threshold === 0) return embed(projected, ids);
  return subtractDroppedChannels(device, [projected, table, weights], ids, spatial);
}
