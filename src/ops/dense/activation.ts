import * as tf from "@tensorflow/tfjs-core";
import { type Dropout, dropoutMask, NO_DROPOUT } from "../dropout";
import { type FusedDevice, kernel } from "../kernel";

/** What follows a product: an optional ReLU, then dropout by flat index. */
export interface Activation {
  relu?: boolean;
  dropout?: Dropout;
}

export const ACTIVATION_SLOTS = { relu: "int", key: "int", threshold: "int" } as const;

export function activationArguments({ relu, dropout = NO_DROPOUT }: Activation): Dropout & { relu: number } {
  return { relu: relu ? 1 : 0, ...dropout };
}

export function activationReference(z: tf.Tensor2D, { relu, dropout }: Activation): tf.Tensor2D {
  const y = relu ? tf.relu(z) : z;
  return dropout?.threshold ? tf.mul(y, dropoutMask(dropout, y.shape)) : y;
}

export const activationBackward = kernel("activationBackward", {
  dz: "out",
  dy: "in",
  y: "in",
  size: "int",
  ...ACTIVATION_SLOTS,
});

/** The gradient before the activation, from the gradient and the value after it. */
export function activationGradient(
  device: FusedDevice,
  dy: tf.Tensor2D,
  y: tf.Tensor2D,
  activation: Activation,
): tf.Tensor2D {
  const args = activationArguments(activation);
  if (!args.relu && !args.threshold) return dy;
  const dz = device.allocate(dy.shape);
  device.launch(activationBackward, { dz, dy, y, size: dy.size, ...args });
  return dz;
}
