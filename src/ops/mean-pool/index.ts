import type * as tf from "@tensorflow/tfjs-core";
import { fusedDevice, kernel, withGradient } from "../kernel";
import type { Ragged } from "../ragged";
import { meanPoolReference } from "./reference";

const SHARED = { offsets: "in", texts: "int", width: "int" } as const;

export const poolForward = kernel("poolForward", { y: "out", x: "in", ...SHARED });
export const poolBackward = kernel("poolBackward", { dx: "out", dy: "in", ...SHARED });

/** [N, E] -> [B, E]: the mean of each text's tokens, and zero for an empty text. */
export function meanPool(x: tf.Tensor2D, layout: Ragged): tf.Tensor2D {
  const device = fusedDevice();
  if (!device) return meanPoolReference(x, layout);
  const shared = { offsets: layout.device.offsets, texts: layout.texts, width: x.shape[1] };
  return withGradient([x], () => {
    const y = device.allocate([shared.texts, shared.width]);
    device.launch(poolForward, { y, x, ...shared });
    return {
      value: y,
      saved: [],
      backward: (dy) => {
        const dx = device.allocate(x.shape);
        device.launch(poolBackward, { dx, dy, ...shared });
        return [dx];
      },
    };
  });
}
