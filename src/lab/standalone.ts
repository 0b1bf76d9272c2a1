import { DevicePool } from "../inference/device-pool";
import type { Classifier } from "../models/architecture";
import type { EngineHost } from "../ops/engine";
import { openClassifier } from "./classifier";
import { openModel } from "./model-file";

/**
 * Opens model files inside someone else's program: on the calling thread, with none of the code that trains. It uses
 * WebGPU only where the runtime provides it, as loading Dawn would change that program's globals.
 */
export function standaloneOpener(loadKernels: EngineHost["loadKernels"]): (bytes: Uint8Array) => Promise<Classifier> {
  const pool = new DevicePool({
    maxThreads: 1,
    loadKernels,
    startThread: () => Promise.reject(new Error("A standalone model has no helper threads.")),
    loadGpu: async () => globalThis.navigator?.gpu,
  });
  return (bytes) => openClassifier(openModel(bytes).model, pool);
}
