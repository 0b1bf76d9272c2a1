import { EngineFailure } from "../failures";

const LOST = "The graphics card stopped responding.";

const FAILURES: Record<GPUErrorFilter, string> = {
  "out-of-memory": "The graphics card ran out of memory.",
  internal: "The graphics card could not run this model.",
  validation: "The graphics card reported an error, so its results cannot be trusted.",
};

/** Running out of memory makes later calls invalid too, so it comes first. */
const FILTERS = Object.keys(FAILURES) as GPUErrorFilter[];

/** Remembers a device's first failure. After one, WebGPU skips work silently and buffers hold stale numbers. */
export class Health {
  private failure?: Error;

  constructor(private readonly device: GPUDevice) {
    void device.lost.then((info) => this.reportLoss(info.message));
    this.openScopes();
  }

  reportLoss(cause: unknown): void {
    this.failure ??= new EngineFailure(LOST, { cause });
  }

  reportFailure(filter: GPUErrorFilter, cause: unknown): void {
    this.failure ??= new EngineFailure(FAILURES[filter], { cause });
  }

  /** Learns of every error in the calls made so far. An `uncapturederror` event could come after the wrong numbers. */
  async catchUp(): Promise<void> {
    const pending = FILTERS.map(() => this.device.popErrorScope());
    this.openScopes();
    for (const [i, error] of (await Promise.all(pending)).entries()) {
      if (error) this.reportFailure(FILTERS[i], error.message);
    }
  }

  assert(): void {
    if (this.failure) throw this.failure;
  }

  private openScopes(): void {
    for (const filter of FILTERS.toReversed()) this.device.pushErrorScope(filter);
  }
}
