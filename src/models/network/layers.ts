import type * as tf from "@tensorflow/tfjs-core";
import type { Random } from "../../data/random";
import { dense } from "../../ops/dense";
import type { Dropout } from "../../ops/dropout";
import { embed } from "../../ops/embed";
import { embedDense } from "../../ops/embed-dense";
import { scan } from "../../ops/scan";
import { CELLS, type Cell } from "../../ops/scan/cells";
import type { Batch } from "./batch";
import type { WeightPlan } from "./network";

export function uniformValues(size: number, bound: number, random: Random): Float32Array {
  const values = new Float32Array(size);
  for (let i = 0; i < size; i++) values[i] = bound * (2 * random() - 1);
  return values;
}

/** [inputs + 1, outputs], started as PyTorch starts a linear layer. */
export function denseWeights(inputs: number, outputs: number): WeightPlan {
  return {
    shape: [inputs + 1, outputs],
    initial: (random) => uniformValues((inputs + 1) * outputs, inputs ** -0.5, random),
  };
}

/** [2, width]: a gain of one and a bias of zero. */
export function normWeights(width: number): WeightPlan {
  return { shape: [2, width], initial: () => new Float32Array(2 * width).fill(1, 0, width) };
}

/** The plans of a part that can be switched off. The forward pass must then leave them alone. */
export function weightsIf<Plans extends Record<string, WeightPlan>>(present: boolean, plans: Plans): Plans {
  return present ? plans : ({} as Plans);
}

export interface Recurrence {
  cell: Cell;
  units: number;
  directions: 1 | 2;
}

/** The projection of tokens onto a recurrent layer's gates. */
export function gateWeights(inputs: number, { cell, units, directions }: Recurrence): WeightPlan {
  return denseWeights(inputs, directions * CELLS[cell].gates * units);
}

/** [directions, units + 1, gates × units]. */
export function recurrentWeights({ cell, units, directions }: Recurrence): WeightPlan {
  const width = CELLS[cell].gates * units;
  return {
    shape: [directions, units + 1, width],
    initial(random) {
      const values = uniformValues(directions * (units + 1) * width, units ** -0.5, random);
      if (cell === "rnn") return values;
      // The second gate keeps the past, in both cells. Starting it open lets gradients reach a long text's first words.
      for (let direction = 0; direction < directions; direction++) {
        const bias = (direction * (units + 1) + units) * width;
        values.fill(1, bias + units, bias + 2 * units);
      }
      return values;
    },
  };
}

/** [N, E], with whole channels of each text dropped in training. */
export function embedTokens(table: tf.Tensor2D, batch: Batch, spatialDropout: number): tf.Tensor2D {
  return embed(table, batch.ids, { layout: batch.layout, dropout: batch.dropout(spatialDropout) });
}

/**
 * A dense layer on `embed(table, batch.ids)` under the spatial `dropout`, which a caller may pass as `embedded`.
 * Outside training there is no dropout, so each distinct token is projected once.
 */
export function projectTokens(
  table: tf.Tensor2D,
  weights: tf.Tensor2D,
  { ids, layout, training }: Batch,
  dropout: Dropout,
  embedded?: tf.Tensor2D,
): tf.Tensor2D {
  return training ? embedDense(table, ids, weights, { layout, dropout }, embedded) : embed(dense(table, weights), ids);
}

/** [N, D·G·H] -> [B, D·H]. */
export function lastStates(
  cell: Cell,
  gates: tf.Tensor2D,
  weights: tf.Tensor,
  batch: Pick<Batch, "layout">,
  dropout?: Dropout,
): tf.Tensor2D {
  return scan(cell, gates, weights as tf.Tensor3D, batch.layout, dropout);
}
