import * as tf from "@tensorflow/tfjs-core";
import { allocateGradient, fusedDevice, kernel, withGradient } from "../kernel";
import { residualNormReference } from "./reference";

const SHARED = { weights: "in", rows: "int", width: "int" } as const;

/** `scales` [R] is each row's inverse standard deviation. */
export const normForward = kernel("normForward", {
  y: "out",
  normalised: "out",
  scales: "out",
  x: "in",
  residual: "in",
  ...SHARED,
  epsilon: "float",
});

export const normBackward = kernel("normBackward", {
  dx: "out",
  dWeights: "out",
  dy: "in",
  normalised: "in",
  scales: "in",
  ...SHARED,
});

/** The layer norm of x + residual, [R, E]. `weights` is [2, E]: the gain, then the bias. */
export function residualNorm(x: tf.Tensor2D, residual: tf.Tensor2D, weights: tf.Tensor2D, epsilon = 1e-5): tf.Tensor2D {
  const device = fusedDevice();
  if (!device) return residualNormReference(x, residual, weights, epsilon);
  const [rows, width] = x.shape;
  return withGradient([x, residual, weights], () => {
    const [y, normalised, scales] = [device.allocate(x.shape), device.allocate(x.shape), device.allocate([rows, 1])];
    device.launch(normForward, { y, normalised, scales, x, residual, weights, rows, width, epsilon });
    return {
      value: y,
      saved: [normalised, scales, weights],
      backward: (dy, [normalised, scales, weights]) => {
        const [dx, dWeights] = [device.allocate(dy.shape), allocateGradient(device, weights)];
        device.launch(normBackward, { dx, dWeights, dy, normalised, scales, weights, rows, width });
        // The tape frees each gradient on its own, so the second needs its own handle on the same memory.
        return [dx, tf.clone(dx), dWeights];
      },
    };
  });
}
