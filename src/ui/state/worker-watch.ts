import type { WorkerAtRisk, WorkerReady } from "../../lab/lifeline";

/** A watched call takes milliseconds, unless it is stuck for good. */
const STUCK_AFTER_MS = 10_000;

type WatchMessage = Partial<WorkerAtRisk & WorkerReady>;

/** Calls `onLost` if `worker` blocks in a call to `underWatch`, or ends (by `terminate` too) after `announceWorker`. */
export function watchWorker(worker: Worker, onLost: () => void): void {
  let timeout: ReturnType<typeof setTimeout> | undefined;
  worker.addEventListener("message", ({ data }: MessageEvent<WatchMessage>) => {
    clearTimeout(timeout);
    if (data.atRisk) timeout = setTimeout(onLost, STUCK_AFTER_MS);
    if (data.lifeline) navigator.locks.request(data.lifeline, onLost);
  });
}
