import type { Engine, KernelChoices } from "../ops/engine";
import { EngineFailure } from "../ops/failures";
import type { BatchLimits } from "./batching";
import type { Lease } from "./device-pool";
import type { LoadedScorer, Scorer } from "./scorer";

const MAX_BATCH_TEXTS = 4096;
/** A CPU batch blocks its thread. A GPU batch only delays progress and cancellation. */
const TARGET_BATCH_MS = { cpu: 50, webgpu: 200 };
/** A GPU takes about as long for a smaller batch, as its tiles and cores stay partly empty. */
const MIN_BATCH_TOKENS = { cpu: 1, webgpu: 256 };
const INITIAL_BATCH_TOKENS = 64;
const MAX_BATCH_GROWTH = 8;

/** A model's weights on one leased engine, with its measured speed there. */
export class DeviceModel<Input> {
  readonly totals = { textCount: 0, tokenCount: 0, milliseconds: 0 };
  private interactiveBatchTokens = INITIAL_BATCH_TOKENS;
  private lastCompletionTime = 0;
  private disposed = false;

  private constructor(
    private readonly scorer: Scorer<Input>,
    private readonly loaded: LoadedScorer<Input>,
    private readonly lease: Lease,
    readonly backend: "cpu" | "webgpu",
    readonly detail: string,
    private readonly precision: { isReduced: boolean },
    private readonly hasFixedBatches: boolean,
  ) {}

  /** Takes ownership of `lease`. With `kernelChoices`, batches do not depend on timing, so results repeat exactly. */
  static async load<Input>(
    scorer: Scorer<Input>,
    lease: Lease,
    kernelChoices?: KernelChoices,
  ): Promise<DeviceModel<Input>> {
    let engine: Engine | undefined;
    const precision = { isReduced: false };
    try {
      const loaded = await scorer.load(async () => {
        const leased = await lease.engine();
        const [exact, reduced] = [false, true].map(
          (allowsReducedPrecision) => leased.withKernelOptions?.({ kernelChoices, allowsReducedPrecision }) ?? leased,
        );
        engine = { ...exact, run: (work) => (precision.isReduced ? reduced : exact).run(work) };
        return engine;
      });
      const backend = engine?.name === "webgpu" ? "webgpu" : "cpu";
      return new DeviceModel(
        scorer,
        loaded,
        lease,
        backend,
        engine?.detail ?? "1 thread",
        precision,
        kernelChoices !== undefined,
      );
    } catch (error) {
      lease.release(true);
      throw error;
    }
  }

  /** An empty text counts as one token. */
  countTokens(inputs: Input[]): number {
    return inputs.reduce((sum, input) => sum + Math.max(1, this.scorer.countTokens(input)), 0);
  }

  /** With `interactive`, a batch is also limited to about `TARGET_BATCH_MS` at the last batch's speed. */
  getBatchLimits(interactive: boolean): BatchLimits {
    const { maxBatchTokens } = this.scorer;
    const tokens = maxBatchTokens[this.backend] ?? maxBatchTokens.cpu;
    const interactiveTokens = Math.max(MIN_BATCH_TOKENS[this.backend], this.interactiveBatchTokens);
    return {
      tokens: interactive && !this.hasFixedBatches ? Math.min(tokens, interactiveTokens) : tokens,
      texts: MAX_BATCH_TEXTS,
    };
  }

  async forward(inputs: Input[], allowsReducedPrecision = false): Promise<Float32Array> {
    // A concurrent call may have found the device failed.
    if (this.disposed) throw new EngineFailure("The model's weights are no longer on this device.");
    const submissionTime = performance.now();
    // The scorer submits its work before it returns, so concurrent calls each keep their own precision.
    this.precision.isReduced = allowsReducedPrecision;
    const outputs = await this.loaded.forward(inputs);
    this.recordBatch(inputs, submissionTime);
    return outputs;
  }

  /** Safe with batches in flight, as their work is already submitted. */
  dispose(failed = false): void {
    if (this.disposed) return;
    this.disposed = true;
    this.loaded.dispose();
    this.lease.release(failed);
  }

  private recordBatch(inputs: Input[], submissionTime: number): void {
    const now = performance.now();
    // Time spent queued behind the previous batch belongs to that batch.
    const milliseconds = now - Math.max(submissionTime, this.lastCompletionTime);
    const tokenCount = this.countTokens(inputs);
    this.lastCompletionTime = now;
    this.totals.textCount += inputs.length;
    this.totals.tokenCount += tokenCount;
    this.totals.milliseconds += milliseconds;
    this.interactiveBatchTokens = Math.min(
      MAX_BATCH_GROWTH * this.getBatchLimits(true).tokens,
      (tokenCount * TARGET_BATCH_MS[this.backend]) / milliseconds,
    );
  }
}
