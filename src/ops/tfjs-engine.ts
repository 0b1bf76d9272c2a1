import * as tf from "@tensorflow/tfjs-core";
import type { Engine } from "./engine";

/**
 * Registers a started back end with tfjs, under a name that has kernels, and gives the parts of an `Engine` that
 * all back ends share. tfjs holds one instance under a name.
 */
export function adoptBackend(name: string, backend: tf.KernelBackend): Pick<Engine, "run" | "dispose"> {
  if (tf.findBackendFactory(name)) tf.removeBackend(name);
  tf.registerBackend(name, () => backend);
  const activate = (): void => {
    // With a factory that returns at once, this has taken effect before it returns.
    if (tf.getBackend() !== name) void tf.setBackend(name);
  };
  activate();
  return {
    run<Result>(work: () => Result): Result {
      activate();
      return tf.tidy(work as () => tf.TensorContainer) as Result;
    },
    dispose(): void {
      if (tf.findBackend(name) === backend) tf.removeBackend(name);
    },
  };
}
