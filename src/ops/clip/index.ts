import * as tf from "@tensorflow/tfjs-core";
import { fusedDevice, kernel } from "../kernel";
import { clippingScaleReference } from "./reference";

/** Each tensor is cut into this many stretches, whatever the number of threads, and each has a sum of its own. */
const PARTS = 256;

export const addSquares = kernel("addSquares", { sums: "out", x: "in", size: "int", parts: "int" });
export const clipScale = kernel("clipScale", { scale: "out", sums: "in", parts: "int", limit: "float" });

/** [1]: the factor, at most 1, that brings the gradients' joint norm down to `limit`. Nothing is read back. */
export function clippingScale(gradients: tf.Tensor[], limit: number): tf.Tensor1D {
  const device = fusedDevice();
  if (!device) return clippingScaleReference(gradients, limit);
  const sums = tf.tensor1d(new Float32Array(PARTS));
  for (const x of gradients) device.launch(addSquares, { sums, x, size: x.size, parts: PARTS });
  const scale = device.allocate<tf.Rank.R1>([1]);
  device.launch(clipScale, { scale, sums, parts: PARTS, limit });
  return scale;
}
