import { EngineFailure } from "../ops/failures";
import { runBatches } from "./batching";
import type { DeviceModel } from "./device-model";
import type { DevicePool } from "./device-pool";
import { type DeviceOptions, DeviceSelector } from "./device-selector";
import type { Reading, Scorer } from "./scorer";
import { OutputVerifier } from "./verification";

export interface InferenceBackend {
  name: "cpu" | "webgpu";
  /** The hardware, such as "8 threads, relaxed SIMD". */
  detail: string;
  /** One sentence on why this back end ran. */
  reason: string;
}

export interface RunOptions {
  /** Also returns each text's `Reading`, from the same tokenisation. */
  withReadings?: boolean;
  /** Lets a GPU multiply in float16 where that is faster. Logits then agree with the CPU's to 0.02, not 0.001. */
  allowsReducedPrecision?: boolean;
  /**
   * Awaited after each batch, with the number of texts scored so far. Throw from it to cancel. With it, batches are
   * kept short enough for a responsive page.
   */
  onProgress?(doneCount: number): unknown;
}

export interface OutputBatch {
  /** The batch holds the texts from index `start` up to `end`. */
  start: number;
  end: number;
  /** [end - start, outputs], flat. */
  outputs: Float32Array;
  /** Empty without `withReadings`. */
  readings: Reading[];
  backend: InferenceBackend;
}

interface Item<Input> {
  input: Input;
  reading?: Reading;
}

/**
 * Runs one model on texts: it tokenises, batches by token count, selects the device and survives its failure.
 *
 * @example
 * const service = await InferenceService.open(scorer, pool, { backend: "auto" });
 * for await (const { start, outputs } of service.run(texts)) logits.set(outputs, start * classCount);
 * service.dispose();
 */
export class InferenceService<Input = unknown> {
  private readonly verifiers = { exact: new OutputVerifier<Input>(1e-3), reduced: new OutputVerifier<Input>(0.02) };
  private lastDevice: DeviceModel<Input>;
  private activeCallCount = 0;
  private hasFloat16Failed = false;
  private disposed = false;

  private constructor(
    private readonly scorer: Scorer<Input>,
    private readonly devices: DeviceSelector<Input>,
  ) {
    this.lastDevice = devices.selectDevice(0);
  }

  /** Where a requested GPU cannot be used, the service runs on the CPU and `gpuRejection` says why. */
  static async open<Input>(
    scorer: Scorer<Input>,
    pool: DevicePool,
    options: DeviceOptions = {},
  ): Promise<InferenceService<Input>> {
    return new InferenceService(scorer, await DeviceSelector.open(scorer, pool, options));
  }

  get gpuRejection(): string | undefined {
    return this.devices.gpuRejection;
  }

  /** The back end of the most recent batch or, before the first, of the next. */
  getBackend(): InferenceBackend {
    const { backend: name, detail } = this.lastDevice;
    return { name, detail, reason: this.devices.getReason(this.lastDevice) };
  }

  /** Yields every text's outputs once, in order. */
  async *run(texts: readonly string[], options: RunOptions = {}): AsyncGenerator<OutputBatch> {
    if (this.disposed) throw new Error("The model was disposed of before this call.");
    this.activeCallCount++;
    try {
      for await (const batch of this.runWithRecovery(texts, options)) {
        yield batch;
        await options.onProgress?.(batch.end);
      }
    } finally {
      if (--this.activeCallCount === 0 && this.disposed) this.devices.dispose();
    }
  }

  /** Takes effect once the calls under way have ended. */
  dispose(): void {
    this.disposed = true;
    if (this.activeCallCount === 0) this.devices.dispose();
  }

  private async *runWithRecovery(texts: readonly string[], options: RunOptions): AsyncGenerator<OutputBatch> {
    const { devices } = this;
    for (let start = 0; start < texts.length; ) {
      const device = devices.selectDevice(texts.length - start);
      const isReduced = device.backend === "webgpu" && options.allowsReducedPrecision && !this.hasFloat16Failed;
      const verifier = this.verifiers[isReduced ? "reduced" : "exact"];
      try {
        const batches = runBatches(this.encodeTexts(texts, start, options), {
          backend: device.backend,
          countTokens: ({ input }) => this.scorer.countTokens(input),
          getLimits: () => device.getBatchLimits(options.onProgress !== undefined),
          forward: (items) =>
            device.forward(
              items.map(({ input }) => input),
              isReduced,
            ),
        });
        for await (const { items, outputs } of batches) {
          const inputs = items.map(({ input }) => input);
          if (device.backend === "webgpu") await verifier.verify(devices.cpu, inputs, outputs);
          this.lastDevice = device;
          const end = start + items.length;
          const readings = options.withReadings ? items.map(({ reading }) => reading as Reading) : [];
          yield { start, end, outputs, readings, backend: this.getBackend() };
          start = end;
          if (device.backend === "webgpu") continue;
          await devices.considerGpu(inputs, texts.length - end, texts.length);
          if (devices.selectDevice(texts.length - end) !== device) break;
        }
      } catch (error) {
        // float16 can overflow where float32 is right, so the GPU gets the same texts again at full precision.
        if (isReduced && error instanceof EngineFailure) this.hasFloat16Failed = true;
        else await devices.recover(device, error);
      }
    }
  }

  /** Lazy, so that tokenising overlaps with the batches in flight. */
  private *encodeTexts(texts: readonly string[], start: number, { withReadings }: RunOptions): Generator<Item<Input>> {
    for (let index = start; index < texts.length; index++) {
      yield withReadings ? this.scorer.encodeAndRead(texts[index]) : { input: this.scorer.encode(texts[index]) };
    }
  }
}
