import type { TuningCache } from "../ops/engine";
import { browserShelf } from "./browser-shelf";
import type { Platform } from "./platform";

const TUNING_CACHE_NAME = "sentiment-lab kernel tuning";

const tuningCache: TuningCache = {
  load: async (key) => (await caches.match(`/${encodeURIComponent(key)}`, { cacheName: TUNING_CACHE_NAME }))?.text(),
  save: async (key, json) =>
    (await caches.open(TUNING_CACHE_NAME)).put(`/${encodeURIComponent(key)}`, new Response(json)),
};

/** The platform inside a worker of the site at `siteUrl`. `startWorker` starts workers/kernel-thread.ts. */
export function browserPlatform(siteUrl: string, startWorker: () => Worker): Platform {
  async function load(path: string): Promise<Uint8Array<ArrayBuffer>> {
    const response = await fetch(new URL(path, siteUrl)).catch(() => undefined);
    if (!response?.ok) throw new Error(`The lab could not load its file ${path}. Check the connection and try again.`);
    return new Uint8Array(await response.arrayBuffer());
  }
  // Only Chromium tells, in GiB.
  const { deviceMemory } = navigator as { deviceMemory?: number };
  return {
    maxThreads: crossOriginIsolated ? navigator.hardwareConcurrency : 1,
    loadAsset: load,
    loadKernels: (build) => load(`generated/kernels-${build}.wasm`),
    startThread: (setup) =>
      new Promise((resolve, reject) => {
        const worker = startWorker();
        worker.onmessage = () => resolve(() => worker.terminate());
        worker.onerror = (event) => {
          event.preventDefault();
          worker.terminate();
          reject(new Error("A helper thread failed to start."));
        };
        worker.postMessage(setup);
      }),
    loadGpu: async () => navigator.gpu,
    tuningCache,
    shelf: browserShelf,
    memory: deviceMemory && deviceMemory * 2 ** 30,
  };
}
