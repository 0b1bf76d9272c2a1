import { type Remote, wrap } from "comlink";
import type { Session } from "../../lab/session";
import { watchWorker } from "./worker-watch";

export type RemoteSession = Remote<Session>;

/** Runs work in the worker. Unlike a bare comlink call, it rejects if the worker is lost. */
export type Connection = <Result>(work: (session: RemoteSession) => Promise<Result>) => Promise<Result>;

const NOT_LOADED = "The lab's background worker could not be loaded. Check your connection and try again.";
const ENDED = "The lab's background worker stopped unexpectedly. Your data and models are kept, so you can try again.";

export class WorkerLost extends Error {}

export function connect(onLost: (error: Error) => void): Connection {
  // The worker's name tells it where the site's assets are.
  const worker = new Worker(new URL("../../../workers/lab.ts", import.meta.url), {
    type: "module",
    name: new URL(".", document.baseURI).href,
  });
  const session = wrap<Session>(worker);
  const waiting = new Set<(error: Error) => void>();
  let started = false;
  let loss: Error | undefined;

  function lose(): void {
    if (loss) return;
    loss = started ? new WorkerLost(ENDED) : new Error(NOT_LOADED);
    worker.terminate();
    onLost(loss);
    for (const reject of waiting) reject(loss);
  }

  worker.addEventListener("error", lose);
  watchWorker(worker, lose);
  const ready = new Promise<void>((resolve) => {
    const onReady = (): void => {
      started = true;
      resolve();
    };
    worker.addEventListener("message", onReady, { once: true });
  });

  return (work) =>
    new Promise((resolve, reject) => {
      if (loss) throw loss;
      waiting.add(reject);
      ready
        .then(() => work(session))
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
}
