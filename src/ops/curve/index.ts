import type * as tf from "@tensorflow/tfjs-core";
import { fusedDevice, kernel, withGradient } from "../kernel";
import { curveReference } from "./reference";

/** The kernels know a curve by its place here. */
const CURVES = ["gelu", "gelu-tanh", "tanh", "relu"] as const;
export type Curve = (typeof CURVES)[number];

const SHARED = { x: "in", size: "int", curve: "int" } as const;

export const curveForward = kernel("curveForward", { y: "out", ...SHARED });
export const curveBackward = kernel("curveBackward", { dx: "out", dy: "in", ...SHARED });

/** An activation function, element by element. "gelu" is the exact one, and "gelu-tanh" its approximation. */
export function curve(x: tf.Tensor2D, name: Curve): tf.Tensor2D {
  const device = fusedDevice();
  if (!device) return curveReference(x, name);
  const shared = { size: x.size, curve: CURVES.indexOf(name) };
  return withGradient([x], () => {
    const y = device.allocate(x.shape);
    device.launch(curveForward, { y, x, ...shared });
    return {
      value: y,
      saved: [x],
      backward: (dy, [x]) => {
        const dx = device.allocate(x.shape);
        device.launch(curveBackward, { dx, dy, x, ...shared });
        return [dx];
      },
    };
  });
}
