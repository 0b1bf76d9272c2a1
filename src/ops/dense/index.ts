import type * as tf from "@tensorflow/tfjs-core";
import { allocateGradient, fusedDevice, kernel, withGradient } from "../kernel";
import { ACTIVATION_SLOTS, type Activation, activationArguments, activationGradient } from "./activation";
import { denseReference } from "./reference";

const SIZES = { rows: "int", inputs: "int", outputs: "int" } as const;

export const denseForward = kernel("denseForward", { y: "out", x: "in", weights: "in", ...SIZES, ...ACTIVATION_SLOTS });

export const denseInputGradient = kernel("denseInputGradient", { dx: "out", dz: "in", weights: "in", ...SIZES });

/**
 * dWeights [groups, inputs + 1, outputs] from x [rows, groups, xStride], of which each group's first `inputs`
 * columns count, and dz [rows, groups, outputs]. A dense layer is one group; a scan has one for each direction.
 */
export const denseWeightGradient = kernel("denseWeightGradient", {
  dWeights: "out",
  x: "in",
  dz: "in",
  ...SIZES,
  groups: "int",
  xStride: "int",
});

/**
 * [R, I] -> [R, O]: product, bias, activation and dropout. `weights` is [I + 1, O] with the bias as its last row,
 * so that a layer has one gradient and one update.
 */
export function dense(x: tf.Tensor2D, weights: tf.Tensor2D, activation: Activation = {}): tf.Tensor2D {
  const device = fusedDevice();
  if (!device) return denseReference(x, weights, activation);
  const sizes = { rows: x.shape[0], inputs: x.shape[1], outputs: weights.shape[1] };
  return withGradient([x, weights], () => {
    const y = device.allocate([sizes.rows, sizes.outputs]);
    device.launch(denseForward, { y, x, weights, ...sizes, ...activationArguments(activation) });
    return {
      value: y,
      saved: [x, weights, y],
      backward: (dy, [x, weights, y]) => {
        const dz = activationGradient(device, dy, y, activation);
        const dx = device.allocate(x.shape);
        const dWeights = allocateGradient(device, weights);
        device.launch(denseInputGradient, { dx, dz, weights, ...sizes });
        device.launch(denseWeightGradient, { dWeights, x, dz, ...sizes, groups: 1, xStride: sizes.inputs });
        return [dx, dWeights];
      },
    };
  });
}
