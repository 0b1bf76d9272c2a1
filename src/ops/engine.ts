export const BACKEND_NAMES = ["cpu", "webgpu", "webgl"] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

/** What a helper thread needs to join the CPU back end. */
export interface ThreadSetup {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  thread: number;
  threads: number;
}

/** The autotuner's selected candidate for each shape class. */
export type KernelChoices = Record<string, string>;

export interface KernelOptions {
  kernelChoices?: KernelChoices;
  /** Lets matrix products multiply in float16 where that is faster. For inference only. */
  allowsReducedPrecision?: boolean;
}

/** Keeps autotuning results between visits. It may fail or lose an entry: the device is then tuned again. */
export interface TuningCache {
  load(key: string): Promise<string | undefined>;
  save(key: string, json: string): Promise<void>;
}

/** What the back ends need from their surroundings. */
export interface EngineHost {
  /** How many threads can share memory here. */
  maxThreads: number;
  loadKernels(build: "plain" | "relaxed"): Promise<Uint8Array<ArrayBuffer>>;
  /** Resolves, once the thread is running, to a function that ends it. */
  startThread(setup: ThreadSetup): Promise<() => void>;
  loadGpu(): Promise<GPU | undefined>;
  tuningCache?: TuningCache;
}

/** Totals for one GPU kernel over one profiled workload. */
export interface KernelProfile {
  name: string;
  dispatchCount: number;
  workgroupCount: number;
  /** Undefined on an adapter without `timestamp-query`. */
  milliseconds: number | undefined;
}

/** A started back end. */
export interface Engine {
  name: BackendName;
  /** The hardware, such as "8 threads, relaxed SIMD". */
  detail: string;
  /** True for a GPU that is emulated on the CPU. */
  emulated: boolean;
  /** CPU only: the size that its WebAssembly heap can grow to. */
  maxHeapBytes?: number;
  /** Runs synchronous tensor code on this back end, and frees every tensor that it does not return or keep. */
  run<Result>(work: () => Result): Result;
  /** GPU dispatches, WebGL draws or CPU kernel launches so far. */
  dispatches(): number;
  /** WebGPU only. They decide the order of floating-point sums, so an exact replay needs the same ones. */
  kernelChoices?: KernelChoices;
  /** WebGPU only. The same back end with other options. A choice that this device lacks keeps its tuned value. */
  withKernelOptions?(options: KernelOptions): Engine;
  /** WebGPU only. `work` may call `run` many times. Each dispatch gets its own compute pass, which adds overhead. */
  profileKernels?(work: () => void): Promise<KernelProfile[]>;
  /** Throws an `EngineFailure` if the device was lost or reported an error, or a thread died. */
  assertHealthy(): void;
  dispose(): void;
}
