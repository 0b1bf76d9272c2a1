const PREFIX = "job ";
/** After a reload, the page before this one may take a moment to let go. */
const PATIENCE_MS = 1500;

export function newJobId(): string {
  return `job-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}

/** Only one tab at a time works on a job. Where there are no locks, as on plain HTTP, nothing is refused. */
export function claimJob(id: string): Promise<() => void> {
  return new Promise((resolve, reject) => {
    if (!window.isSecureContext) return resolve(() => {});
    const signal = AbortSignal.timeout(PATIENCE_MS);
    navigator.locks
      .request(PREFIX + id, { signal }, () => new Promise<void>((release) => resolve(release)))
      .catch(() => {
        if (signal.aborted) reject(new Error("Another tab is already at this run: follow it there."));
        else resolve(() => {});
      });
  });
}

export async function runningJobs(): Promise<string[]> {
  const locks = window.isSecureContext ? await navigator.locks.query().catch(() => null) : null;
  return (locks?.held ?? []).flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
}
