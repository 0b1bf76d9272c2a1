import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import type { Platform } from "../lab/platform";
import { loadDawn } from "./dawn";
import { nodeShelf } from "./node-shelf";
import { SITE_FOLDER } from "./site-folder";
import { fileTuningCache } from "./tuning-cache";

export function nodePlatform(): Platform {
  // Node 20 has relaxed SIMD behind a flag, which later versions no longer know.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");
  return {
    maxThreads: availableParallelism(),
    loadAsset: (path) => readFile(join(SITE_FOLDER, path)),
    loadKernels: (build) => readFile(join(SITE_FOLDER, `generated/kernels-${build}.wasm`)),
    async startThread(setup) {
      const worker = new Worker(join(SITE_FOLDER, "../cli/kernel-thread.js"), { workerData: setup, execArgv: [] });
      await once(worker, "message");
      worker.unref();
      return () => void worker.terminate();
    },
    loadGpu: loadDawn,
    tuningCache: fileTuningCache,
    shelf: nodeShelf(),
    memory: Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY),
  };
}
