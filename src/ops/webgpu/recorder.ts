import { BindGroupCache } from "./bind-groups";
import type { DeviceQueue } from "./device-queue";
import { type Pipeline, PipelineCache } from "./pipelines";
import type { Job } from "./program";

/** Each job's numbers start at a multiple of this, which every device accepts as a uniform's offset. */
const UNIFORM_BYTES = 256;
const MAX_DISPATCHES = 256;
/**
 * Multiply-adds in one submission, on a GPU of unknown speed. Windows resets a GPU that is busy with one for two
 * seconds, and this takes a quarter of a second at 35 GFLOP/s.
 */
export const DEFAULT_MAX_WORK = 2 ** 32;

/** A job's workgroups from `first` up to `end`. */
interface Dispatch {
  job: Job;
  pipeline: Pipeline;
  first: number;
  end: number;
}

/** Adds timestamp queries to compute passes. */
export interface PassTimer {
  /** Whether each dispatch gets a pass of its own. */
  isPerDispatch: boolean;
  describePass(kernelName: string, workgroupCount: number): GPUComputePassDescriptor;
}

/** Collects jobs, and submits them in as few compute passes as it may, each with one upload for all its numbers. */
export class Recorder {
  dispatchCount = 0;
  maxWork = DEFAULT_MAX_WORK;
  timer?: PassTimer;
  readonly pipelines: PipelineCache;
  private dispatches: Dispatch[] = [];
  private work = 0;
  private readonly bindGroups: BindGroupCache;
  private readonly numbers = new DataView(new ArrayBuffer(MAX_DISPATCHES * UNIFORM_BYTES));
  private readonly uniforms: GPUBuffer;
  /** Native calls are slow in Node, property reads among them, so these are read once. */
  private readonly maxGridWidth: number;
  private readonly gpuQueue: GPUQueue;

  constructor(
    private readonly device: GPUDevice,
    private readonly queue: DeviceQueue,
  ) {
    this.pipelines = new PipelineCache(device);
    this.uniforms = device.createBuffer({
      size: this.numbers.byteLength,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    this.bindGroups = new BindGroupCache(device, { buffer: this.uniforms, offset: 0, size: UNIFORM_BYTES });
    this.maxGridWidth = device.limits.maxComputeWorkgroupsPerDimension;
    this.gpuQueue = device.queue;
  }

  add(job: Job): void {
    const workgroupCount = job.program.workgroups(job.args);
    if (workgroupCount === 0) return;
    const pipeline = this.pipelines.get(job);
    const workPerGroup = (job.program.work?.(job.args) ?? 0) / workgroupCount;
    const maxGroups = Math.max(1, Math.min(workgroupCount, Math.floor(this.maxWork / workPerGroup)));
    for (let first = 0; first < workgroupCount; first += maxGroups) {
      const end = Math.min(workgroupCount, first + maxGroups);
      const work = (end - first) * workPerGroup;
      if (this.dispatches.length === MAX_DISPATCHES || this.work + work > this.maxWork) this.submit();
      this.dispatches.push({ job, pipeline, first, end });
      this.work += work;
    }
  }

  submit(): void {
    const { dispatches, timer } = this;
    if (dispatches.length === 0) return;
    this.dispatches = [];
    this.work = 0;
    this.dispatchCount += dispatches.length;
    const compilations = dispatches.flatMap(({ pipeline }) => (pipeline.compiled ? [] : pipeline.compilation));
    this.queue.enqueue(
      () => this.encode(dispatches, timer),
      compilations.length > 0 ? Promise.all(compilations) : undefined,
    );
  }

  private encode(dispatches: Dispatch[], timer?: PassTimer): void {
    const encoder = this.device.createCommandEncoder();
    let pass: GPUComputePassEncoder | undefined;
    for (const [index, dispatch] of dispatches.entries()) {
      if (!pass || timer?.isPerDispatch) {
        pass?.end();
        pass = encoder.beginComputePass(timer?.describePass(dispatch.job.kernel.name, dispatch.end - dispatch.first));
      }
      this.encodeDispatch(pass, dispatch, index * UNIFORM_BYTES);
    }
    pass?.end();
    this.gpuQueue.writeBuffer(this.uniforms, 0, this.numbers.buffer, 0, dispatches.length * UNIFORM_BYTES);
    this.gpuQueue.submit([encoder.finish()]);
  }

  private encodeDispatch(pass: GPUComputePassEncoder, { job, pipeline, first, end }: Dispatch, offset: number): void {
    const { numbers } = this;
    numbers.setInt32(offset, first, true);
    numbers.setInt32(offset + 4, end, true);
    pipeline.numbers.forEach((name, index) => {
      const [fieldOffset, value] = [offset + 4 * (index + 2), job.args[name] as number];
      if (job.kernel.slots[name] === "int") numbers.setInt32(fieldOffset, value, true);
      else numbers.setFloat32(fieldOffset, value, true);
    });
    pass.setPipeline(pipeline.compiled as GPUComputePipeline);
    pass.setBindGroup(0, this.bindGroups.get(pipeline, job.args), [offset]);
    const gridHeight = Math.ceil((end - first) / this.maxGridWidth);
    pass.dispatchWorkgroups(Math.ceil((end - first) / gridHeight), gridHeight);
  }
}
