import type { Engine, EngineHost, TuningCache } from "../ops/engine";
import { startEngine } from "../ops/start-engine";

/** A reference to a shared engine, which starts when it is first requested. */
export interface Lease {
  /** Rejects, with the reason as a clause, where the back end cannot run. */
  engine(): Promise<Engine>;
  /** A failed engine is disposed of with its last lease. That also frees its memory, which only ever grows. */
  release(failed?: boolean): void;
}

/** Must release the lease. */
type FailureListener = (failure: Error) => void;

interface Entry {
  backend: "cpu" | "webgpu";
  threads: number;
  engine: Promise<Engine>;
  started?: Engine;
  /** Set when the start finds no cached kernel choices. */
  needsTuning?: boolean;
  holders: Map<Lease, FailureListener | undefined>;
  failed: boolean;
}

function watchCacheMisses(cache: TuningCache | undefined, onMiss: () => void): TuningCache {
  return {
    async load(key) {
      const json = await cache?.load(key).catch(() => undefined);
      if (json === undefined) onMiss();
      return json;
    },
    save: async (key, json) => cache?.save(key, json),
  };
}

/**
 * Reference-counted engines, shared by training and inference: one CPU engine for each thread count, and one WebGPU
 * engine. The last engine used on each back end stays warm with no lease, so its threads and pipelines are reused.
 */
export class DevicePool {
  private readonly entries = new Set<Entry>();

  constructor(private readonly host: EngineHost) {}

  get isGpuWarm(): boolean {
    return this.findGpu()?.started !== undefined;
  }

  leaseCpu(requestedThreads = this.host.maxThreads): Lease {
    const threads = Math.max(1, Math.min(requestedThreads, this.host.maxThreads));
    const isUsable = (entry: Entry): boolean => entry.backend === "cpu" && entry.threads === threads && !entry.failed;
    return this.createLease(() => [...this.entries].find(isUsable) ?? this.start("cpu", threads));
  }

  /** A holder that can be idle passes `onFailure`, so that it does not block the replacement of a lost device. */
  leaseGpu(onFailure?: FailureListener): Lease {
    return this.createLease(() => this.findHealthyGpu() ?? this.start("webgpu", 1), onFailure);
  }

  /** Autotuning is timed and its result is cached, so CPU work on this thread must not run beside it. */
  async waitForGpuTuning(): Promise<void> {
    const entry = this.findGpu();
    if (entry?.needsTuning) await entry.engine.catch(() => {});
  }

  dispose(): void {
    for (const entry of this.entries) this.end(entry);
  }

  private findGpu(): Entry | undefined {
    return [...this.entries].find(({ backend }) => backend === "webgpu");
  }

  /** tfjs holds one back end under a name, so a new device can start only once the lost one has no lease. */
  private findHealthyGpu(): Entry | undefined {
    const entry = this.findGpu();
    if (!entry) return undefined;
    try {
      entry.started?.assertHealthy();
      return entry;
    } catch (failure) {
      for (const onFailure of [...entry.holders.values()]) onFailure?.(failure as Error);
      if (entry.holders.size > 0) throw new Error("it has failed in another job", { cause: failure });
      this.end(entry);
      return undefined;
    }
  }

  private createLease(getEntry: () => Entry, onFailure?: FailureListener): Lease {
    let entry: Entry | undefined;
    const lease: Lease = {
      engine: async () => {
        entry ??= getEntry();
        entry.holders.set(lease, onFailure);
        return entry.engine;
      },
      release: (failed = false) => {
        if (entry) this.removeHolder(entry, lease, failed);
        entry = undefined;
      },
    };
    return lease;
  }

  private start(backend: Entry["backend"], threads: number): Entry {
    const tuningCache = watchCacheMisses(this.host.tuningCache, () => {
      entry.needsTuning = true;
    });
    const engine = startEngine(backend, { ...this.host, tuningCache }, threads);
    const entry: Entry = { backend, threads, engine, holders: new Map(), failed: false };
    this.entries.add(entry);
    engine.then(
      (started) => Object.assign(entry, { started }),
      // The next lease retries a failed start.
      () => this.entries.delete(entry),
    );
    return entry;
  }

  private removeHolder(entry: Entry, lease: Lease, failed: boolean): void {
    entry.holders.delete(lease);
    entry.failed ||= failed;
    for (const other of this.entries) {
      const isIdle = other.backend === entry.backend && other.holders.size === 0;
      if (isIdle && (other !== entry || other.failed)) this.end(other);
    }
  }

  private end(entry: Entry): void {
    if (this.entries.delete(entry)) entry.engine.then((engine) => engine.dispose()).catch(() => {});
  }
}
