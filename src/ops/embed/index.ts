import type * as tf from "@tensorflow/tfjs-core";
import { type Dropout, NO_DROPOUT } from "../dropout";
import { allocateGradient, fusedDevice, intTensor, kernel, withGradient } from "../kernel";
import { groupBy, type Ragged } from "../ragged";
import { embedReference } from "./reference";

/** Drops whole channels of a text: the mask's index is text × width + channel. */
export interface SpatialDropout {
  dropout: Dropout;
  layout: Ragged;
}

/** `textOf` is null when `threshold` is 0. */
const SHARED = { textOf: "in", rows: "int", width: "int", key: "int", threshold: "int" } as const;

export const embedForward = kernel("embedForward", { y: "out", table: "in", ids: "in", ...SHARED });

/** Row r of dTable sums dy's rows `members[offsets[r]]` up to `members[offsets[r + 1]]`, each under its mask. */
export const embedBackward = kernel("embedBackward", {
  dTable: "out",
  dy: "in",
  offsets: "in",
  members: "in",
  ...SHARED,
});

/** [V, E] -> [N, E]. The gradient is as large as the table, so train on a table of just the batch's rows. */
export function embed(table: tf.Tensor2D, ids: Int32Array, spatial?: SpatialDropout): tf.Tensor2D {
  const device = fusedDevice();
  if (!device) return embedReference(table, ids, spatial);
  const [tableRows, width] = table.shape;
  const shared = { textOf: spatial?.layout.device.textOf ?? null, width, ...(spatial?.dropout ?? NO_DROPOUT) };
  return withGradient([table], () => {
    const y = device.allocate([ids.length, width]);
    device.launch(embedForward, { y, table, ids: intTensor(ids), rows: ids.length, ...shared });
    return {
      value: y,
      saved: [],
      backward: (dy) => {
        const { offsets, members } = groupBy(ids, tableRows);
        const uses = { offsets: intTensor(offsets), members: intTensor(members) };
        const dTable = allocateGradient(device, table);
        device.launch(embedBackward, { dTable, dy, ...uses, rows: tableRows, ...shared });
        return [dTable];
      },
    };
  });
}
