import { wrap } from "comlink";

const query = new URLSearchParams(location.search);

function startWorker(): Worker {
  if (query.has("stock")) return new Worker(new URL("./stock-worker.ts", import.meta.url), { type: "module" });
  if (query.has("gpu")) return new Worker(new URL("./gpu-worker.ts", import.meta.url), { type: "module" });
  if (query.has("transformers"))
    return new Worker(new URL("./transformers-worker.ts", import.meta.url), { type: "module" });
  return new Worker(new URL("./lab-worker.ts", import.meta.url), { type: "module", name: query.get("folder") ?? "" });
}

const worker = startWorker();
const jobs = wrap<Record<string, (...args: unknown[]) => unknown>>(worker);
const failure = new Promise((_, reject) => {
  worker.onerror = ({ message }) => reject(new Error(`The benchmark's worker failed: ${message}`));
});

window.callWorker = (method, args) => Promise.race([failure, jobs[method](...args)]);

declare global {
  interface Performance {
    measureUserAgentSpecificMemory(): Promise<{ bytes: number }>;
  }
  interface Window {
    callWorker(method: string, args: unknown[]): Promise<unknown>;
  }
}
