import type { KernelChoices } from "../ops/engine";
import { EngineFailure } from "../ops/failures";
import { benchmarkGpu, type GpuSpeed } from "./benchmark";
import { DeviceModel } from "./device-model";
import type { DevicePool } from "./device-pool";
import type { Scorer } from "./scorer";

type InferenceBackendRequest = "auto" | "cpu" | "webgpu";

export interface DeviceOptions {
  /** Defaults to "auto": WebGPU where it is measured to be faster. */
  backend?: InferenceBackendRequest;
  /** Defaults to every core. */
  threads?: number;
  /** The WebGPU kernels of the run whose test rows are scored, so that its replay gives the same bits. */
  kernels?: KernelChoices;
}

/** The CPU time, spent plus forecast, from which a GPU can repay its start-up. A warm one needs only the weights. */
const MIN_CPU_MS_FOR_GPU = { cold: 2000, warm: 300 };
/** A call that the CPU finishes sooner gains nothing from a GPU, however often it is repeated. */
const MIN_CALL_MS_FOR_GPU = 10;

/**
 * Holds one model on the CPU and, when it is requested or faster, on WebGPU. With "auto" the GPU starts in the
 * background while the CPU scores, so a job waits only if the device has never been tuned.
 */
export class DeviceSelector<Input> {
  /** One sentence on why WebGPU is not in use, once it has been tried. */
  gpuRejection?: string;
  private gpu?: DeviceModel<Input>;
  private gpuSpeed?: GpuSpeed & { speedUp: number };
  private gpuStart?: Promise<void>;
  private gpuBenchmark?: Promise<void>;
  private cpuReplacement?: Promise<DeviceModel<Input>>;
  /** CPU time in calls of at least `MIN_CALL_MS_FOR_GPU`. A streamed file is many such calls. */
  private largeCallMs = 0;
  private disposed = false;

  private constructor(
    private readonly scorer: Scorer<Input>,
    private readonly pool: DevicePool,
    private readonly request: InferenceBackendRequest,
    public cpu: DeviceModel<Input>,
    private readonly kernels?: KernelChoices,
  ) {}

  static async open<Input>(
    scorer: Scorer<Input>,
    pool: DevicePool,
    { backend = "auto", threads, kernels }: DeviceOptions,
  ): Promise<DeviceSelector<Input>> {
    const selector = new DeviceSelector(
      scorer,
      pool,
      backend,
      await DeviceModel.load(scorer, pool.leaseCpu(threads)),
      kernels,
    );
    if (backend === "webgpu" && selector.hasKernels) await selector.startGpu();
    return selector;
  }

  /** The device for the remaining `textCount` texts of a call. */
  selectDevice(textCount: number): DeviceModel<Input> {
    const { cpu, gpu, gpuSpeed } = this;
    if (this.request === "webgpu") return gpu ?? cpu;
    if (!gpu || !gpuSpeed) return cpu;
    const tokenCount = (textCount * cpu.totals.tokenCount) / cpu.totals.textCount;
    return gpuSpeed.latencyMs + tokenCount * gpuSpeed.msPerToken < this.estimateCpuMs(textCount) ? gpu : cpu;
  }

  /** Starts, and later benchmarks, the GPU when enough work is in sight. Call it after each batch on the CPU. */
  async considerGpu(batch: Input[], remainingTextCount: number, callTextCount: number): Promise<void> {
    if (this.request !== "auto" || !this.hasKernels || this.estimateCpuMs(callTextCount) < MIN_CALL_MS_FOR_GPU) return;
    this.largeCallMs += this.estimateCpuMs(batch.length);
    const threshold = MIN_CPU_MS_FOR_GPU[this.pool.isGpuWarm ? "warm" : "cold"];
    if (this.largeCallMs + this.estimateCpuMs(remainingTextCount) < threshold) return;
    this.gpuStart ??= this.startGpu(batch.slice(0, 1));
    await this.pool.waitForGpuTuning();
    const { gpu } = this;
    if (!gpu) return;
    // Awaited, as a CPU batch on this thread would delay the read-backs that are being timed.
    this.gpuBenchmark ??= benchmarkGpu(gpu, batch).then(
      (speed) => this.recordGpuSpeed(speed),
      (error) => this.recover(gpu, error),
    );
    await this.gpuBenchmark;
  }

  /** WebGPU gives way to the CPU, and the CPU's threads to one thread. Rethrows any other `error`. */
  async recover(device: DeviceModel<Input>, error: unknown): Promise<void> {
    if (device.backend === "webgpu") return this.abandonFailedGpu(error as Error);
    if (!(error instanceof EngineFailure)) throw error;
    if (!this.cpuReplacement) {
      // Released first, so that the pool does not hand out the failed engine again.
      device.dispose(true);
      this.cpuReplacement = DeviceModel.load(this.scorer, this.pool.leaseCpu(1));
    }
    this.cpu = await this.cpuReplacement;
    if (device === this.cpu) throw error;
  }

  /** One sentence on why `device` was selected. */
  getReason(device: DeviceModel<Input>): string {
    if (!this.hasKernels) return "This model runs without kernels, whichever back end is chosen.";
    if (device.backend === this.request) return "You chose it.";
    if (device.backend === "webgpu")
      return `In a trial it ran ${this.gpuSpeed?.speedUp.toFixed(1)} times as fast as the CPU.`;
    return this.gpuRejection ?? "The job was too small for a GPU to save time.";
  }

  dispose(): void {
    this.disposed = true;
    this.cpu.dispose();
    this.gpu?.dispose();
    this.gpu = undefined;
  }

  private get hasKernels(): boolean {
    return this.scorer.maxBatchTokens.webgpu !== undefined;
  }

  private estimateCpuMs(textCount: number): number {
    const { totals } = this.cpu;
    return (textCount * totals.milliseconds) / totals.textCount;
  }

  /** Never rejects. A pass on `warmUpInputs` compiles the pipelines before the GPU is offered any work. */
  private async startGpu(warmUpInputs?: Input[]): Promise<void> {
    const lease = this.pool.leaseGpu((failure) => this.abandonFailedGpu(failure));
    try {
      const { emulated } = await lease.engine();
      if (emulated && this.request === "auto") throw new Error("it is only emulated here");
    } catch (error) {
      lease.release();
      return this.abandonGpu(`WebGPU cannot be used (${(error as Error).message}).`);
    }
    if (this.disposed) return lease.release();
    let gpu: DeviceModel<Input> | undefined;
    try {
      gpu = await DeviceModel.load(this.scorer, lease, this.kernels);
      if (warmUpInputs) await gpu.forward(warmUpInputs);
    } catch (error) {
      gpu?.dispose(true);
      return this.abandonFailedGpu(error as Error);
    }
    if (this.disposed || this.gpuRejection) gpu.dispose();
    else this.gpu = gpu;
  }

  private recordGpuSpeed(speed: GpuSpeed): void {
    const { milliseconds, tokenCount } = this.cpu.totals;
    const speedUp = milliseconds / tokenCount / speed.msPerToken;
    this.gpuSpeed = { ...speed, speedUp };
    if (speedUp <= 1) this.abandonGpu(`In a trial it ran ${(1 / speedUp).toFixed(1)} times as fast as WebGPU.`);
  }

  private abandonFailedGpu(error: Error): void {
    const cause = error instanceof EngineFailure ? error.message : "The graphics card could not run this model.";
    this.abandonGpu(cause, true);
  }

  private abandonGpu(reason: string, failed = false): void {
    this.gpuRejection ??= reason;
    this.gpu?.dispose(failed);
    this.gpu = undefined;
  }
}
