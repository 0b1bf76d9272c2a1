import * as tf from "@tensorflow/tfjs-core";
import { type FusedDevice, kernel } from "../kernel";

export const addForward = kernel("addForward", { y: "out", a: "in", b: "in", size: "int" });

/** Registers the stock kernels that the tape itself calls: Identity, and Add for tensors of one shape. */
export function registerTapeKernels(backendName: string): void {
  tf.registerKernel({
    kernelName: tf.Identity,
    backendName,
    kernelFunc: ({ inputs, backend }) => {
      const { dataId, shape, dtype } = inputs.x as tf.TensorInfo;
      (backend as tf.KernelBackend).incRef(dataId);
      return { dataId, shape, dtype };
    },
  });
  tf.registerKernel({
    kernelName: tf.Add,
    backendName,
    kernelFunc: ({ inputs, backend }) => {
      const { a, b } = inputs as Record<"a" | "b", tf.Tensor>;
      tf.util.assertShapesMatch(a.shape, b.shape, "The fused Add does not broadcast:");
      const device = backend as FusedDevice;
      const y = device.allocate<tf.Rank>(a.shape);
      device.launch(addForward, { y, a, b, size: a.size });
      return y;
    },
  });
}
