import type * as tf from "@tensorflow/tfjs-core";
import { fusedDevice, kernel, withGradient } from "../kernel";
import type { Ragged } from "../ragged";
import { windowsReference } from "./reference";

/** A window has `span` tokens, of which `before` precede its own. */
const SHARED = { offsets: "in", textOf: "in", tokens: "int", width: "int", span: "int", before: "int" } as const;

export const windowsForward = kernel("windowsForward", { y: "out", x: "in", ...SHARED });
export const windowsBackward = kernel("windowsBackward", { dx: "out", dy: "in", ...SHARED });

/**
 * [N, E] -> [N, span·E]: each token among its neighbours, with zeros beyond its text's ends. A dense layer on this is
 * a convolution with "same" padding.
 */
export function windows(x: tf.Tensor2D, layout: Ragged, span: number): tf.Tensor2D {
  const device = fusedDevice();
  const before = (span - 1) >> 1;
  if (!device) return windowsReference(x, layout, span, before);
  const [tokens, width] = x.shape;
  const shared = { offsets: layout.device.offsets, textOf: layout.device.textOf, tokens, width, span, before };
  return withGradient([x], () => {
    const y = device.allocate([tokens, span * width]);
    device.launch(windowsForward, { y, x, ...shared });
    return {
      value: y,
      saved: [],
      backward: (dy) => {
        const dx = device.allocate(x.shape);
        device.launch(windowsBackward, { dx, dy, ...shared });
        return [dx];
      },
    };
  });
}
