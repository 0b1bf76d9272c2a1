/** The worker's first message. */
export interface WorkerReady {
  /** A lock that the worker holds for as long as it lives. Null on plain HTTP, which has no locks. */
  lifeline: string | null;
}

/** A worker that ends fires no event, but it does let go of its locks, and the page can wait for that. */
export function announceWorker(): void {
  const announce = (ready: WorkerReady): void => self.postMessage(ready);
  if (!self.isSecureContext) {
    announce({ lifeline: null });
    return;
  }
  const lifeline = crypto.randomUUID();
  navigator.locks
    .request(lifeline, () => new Promise(() => announce({ lifeline })))
    .catch(() => announce({ lifeline: null }));
}

/** Sent before and after a call that may never return. */
export interface WorkerAtRisk {
  atRisk: boolean;
}

/** A worker that is blocked keeps its locks and runs no timer, so the page must time the call. */
export function underWatch<Result>(call: () => Result): Result {
  self.postMessage({ atRisk: true } satisfies WorkerAtRisk);
  try {
    return call();
  } finally {
    self.postMessage({ atRisk: false } satisfies WorkerAtRisk);
  }
}
