export interface TransformersSetup {
  model: string;
  dtype: "fp32" | "fp16" | "q8";
  /** "tuned-wasm" is its plain WebAssembly build on every core. */
  device: "wasm" | "tuned-wasm" | "webgpu";
}

export interface Batching {
  batchSize: number;
  /** Batches of similar length need almost no padding. */
  sortByLength: boolean;
}

type Extractor = (texts: string[], options: { pooling: "mean" }) => Promise<{ data: ArrayLike<number> }>;

/** The browser build of Transformers.js, in a browser worker or in Node. */
export class TransformersJobs {
  private extract?: Extractor;

  /** `baseUrl` is the directory of the downloaded files. `environment` overrides keys of the library's `env`. */
  constructor(
    private readonly baseUrl: string,
    private readonly environment: object = {},
  ) {}

  async open({ model, dtype, device }: TransformersSetup): Promise<void> {
    const library = `${this.baseUrl}node_modules/@huggingface/transformers/dist/transformers.min.js`;
    const { env, pipeline } = await import(/* @vite-ignore */ library);
    const suffix = device === "tuned-wasm" ? "" : ".asyncify";
    const build = `${this.baseUrl}node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded${suffix}`;
    Object.assign(env, {
      allowLocalModels: true,
      allowRemoteModels: false,
      localModelPath: new URL(this.baseUrl).pathname,
      useBrowserCache: false,
      useWasmCache: false,
      ...this.environment,
    });
    env.backends.onnx.wasm.wasmPaths = { mjs: `${build}.mjs`, wasm: `${build}.wasm` };
    if (device === "tuned-wasm") env.backends.onnx.wasm.numThreads = navigator.hardwareConcurrency;
    this.extract = await pipeline("feature-extraction", model, { device: device.replace("tuned-", ""), dtype });
  }

  /** Texts a second, from text to the mean of its tokens. */
  async timeEncoding(texts: string[], { batchSize, sortByLength }: Batching): Promise<number> {
    const started = performance.now();
    const ordered = sortByLength ? texts.toSorted((a, b) => a.length - b.length) : texts;
    for (let offset = 0; offset < texts.length; offset += batchSize) {
      await this.encode(ordered.slice(offset, offset + batchSize));
    }
    return (1000 * texts.length) / (performance.now() - started);
  }

  /** WebGPU dispatches for one batch. Rejects if there are none, which means a fallback to the CPU. */
  async countDispatches(texts: string[]): Promise<number> {
    const { prototype } = GPUComputePassEncoder;
    const { dispatchWorkgroups } = prototype;
    let dispatchCount = 0;
    prototype.dispatchWorkgroups = function (...counts) {
      dispatchCount++;
      return dispatchWorkgroups.apply(this, counts);
    };
    await this.encode(texts).finally(() => Object.assign(prototype, { dispatchWorkgroups }));
    if (dispatchCount === 0) throw new Error("Transformers.js made no WebGPU dispatch.");
    return dispatchCount;
  }

  private async encode(texts: string[]): Promise<void> {
    if (!this.extract) throw new Error("No model is open.");
    const { data } = await this.extract(texts, { pooling: "mean" });
    // After a WebGPU error, dispatches are skipped and the output stays zero.
    if (!data[0]) throw new Error(`Transformers.js gave an embedding that starts with ${data[0]}.`);
  }
}
