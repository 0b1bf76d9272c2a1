import type * as tf from "@tensorflow/tfjs-core";
import { fusedDevice, intTensor, kernel, withGradient } from "../kernel";
import { type Padding, type Ragged, ragged } from "../ragged";
import { maxOfRunsReference } from "./reference";

/** Run r is the rows from `offsets[r]` up to `offsets[r + 1]`. */
const SHARED = { x: "in", offsets: "in", runs: "int", width: "int" } as const;

export const maxForward = kernel("maxForward", { y: "out", ...SHARED });
/** The gradient goes to the first of a run's rows that has the maximum. */
export const maxBackward = kernel("maxBackward", { dx: "out", dy: "in", y: "in", ...SHARED });

/** The largest value in each column of each run of rows, and zero for an empty run. */
function maxOfRuns(x: tf.Tensor2D, offsets: Int32Array, longest: number): tf.Tensor2D {
  const device = fusedDevice();
  const runs = offsets.length - 1;
  if (!device) return maxOfRunsReference(x, { texts: runs, offsets, longest });
  const sizes = { runs, width: x.shape[1] };
  return withGradient([x], () => {
    const y = device.allocate([runs, sizes.width]);
    const bounds = intTensor(offsets);
    device.launch(maxForward, { y, x, offsets: bounds, ...sizes });
    return {
      value: y,
      saved: [x, y, bounds],
      backward: (dy, [x, y, bounds]) => {
        const dx = device.allocate(x.shape);
        device.launch(maxBackward, { dx, dy, y, x, offsets: bounds, ...sizes });
        return [dx];
      },
    };
  });
}

/** [N, E] -> [B, E]. */
export function maxOverTokens(x: tf.Tensor2D, { offsets, longest }: Ragged): tf.Tensor2D {
  return maxOfRuns(x, offsets, longest);
}

/** The layout that `maxOfPairs` gives. A text's odd last token is a pair by itself. */
export function pairLayout({ texts, offsets, longest }: Ragged, pad: Padding): Ragged {
  const lengths = Int32Array.from({ length: texts }, (_, text) => Math.ceil((offsets[text + 1] - offsets[text]) / 2));
  return ragged(lengths, (axis, needed) => (axis === "longest" ? Math.ceil(longest / 2) : pad("pairs", needed)));
}

/** [N, E] -> [pairs, E]: max-pooling by two within each text. */
export function maxOfPairs(x: tf.Tensor2D, { texts, offsets }: Ragged, pairs: Ragged): tf.Tensor2D {
  const starts = new Int32Array(pairs.textOf.length + 1).fill(offsets[texts]);
  for (let pair = 0; pair < pairs.offsets[texts]; pair++) {
    const text = pairs.textOf[pair];
    starts[pair] = offsets[text] + 2 * (pair - pairs.offsets[text]);
  }
  return maxOfRuns(x, starts, 2);
}
