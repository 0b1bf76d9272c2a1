import type * as tf from "@tensorflow/tfjs-core";
import { activationGradient, activationReference } from "../dense/activation";
import type { Dropout } from "../dropout";
import { fusedDevice, withGradient } from "../kernel";

/** Dropout where no product comes before it. It is its own gradient, so both passes are a dense layer's backward one. */
export function drop(x: tf.Tensor2D, dropout: Dropout): tf.Tensor2D {
  const device = fusedDevice();
  if (!device || !dropout.threshold) return activationReference(x, { dropout });
  const masked = (values: tf.Tensor2D): tf.Tensor2D => activationGradient(device, values, values, { dropout });
  return withGradient([x], () => ({ value: masked(x), saved: [], backward: (dy) => [masked(dy)] }));
}
