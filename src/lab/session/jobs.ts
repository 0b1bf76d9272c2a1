import { RunControl } from "../../train/control";

/** Lets background work, such as a profile, go on only while nothing else wants the worker. */
export class SpareTime {
  private readonly control = new RunControl();
  private readonly claims = new Set<unknown>();

  claim(holder: unknown): void {
    this.claims.add(holder);
    this.control.pause();
  }

  release(holder: unknown): void {
    this.claims.delete(holder);
    if (this.claims.size === 0) this.control.resume();
  }

  async claimFor<Result>(work: () => Promise<Result>): Promise<Result> {
    this.claim(work);
    try {
      return await work();
    } finally {
      this.release(work);
    }
  }

  /** Lets messages in, and waits out every claim. */
  breathe(): Promise<void> {
    return this.control.breathe();
  }
}

export class Superseded extends Error {
  override name = "Superseded";
}

/** One kind of job, of which only the newest matters: it keeps that one's answer, and cancels the one before. */
export class NewestJob<Result> {
  private newest?: { key: unknown; result: Promise<Result> };

  constructor(private readonly pace: () => Promise<void>) {}

  /** The same key gives the same answer, unless it failed. */
  run(key: unknown, work: (breathe: () => Promise<void>) => Promise<Result>): Promise<Result> {
    if (this.newest && this.newest.key === key) return this.newest.result;
    const breathe = async (): Promise<void> => {
      await this.pace();
      if (this.newest !== job) throw new Superseded("A newer request replaced this one.");
    };
    const job = { key, result: breathe().then(() => work(breathe)) };
    this.newest = job;
    job.result.catch(() => {
      if (this.newest === job) this.cancel();
    });
    return job.result;
  }

  cancel(): void {
    this.newest = undefined;
  }
}
