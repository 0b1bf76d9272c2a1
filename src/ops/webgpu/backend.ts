import * as tf from "@tensorflow/tfjs-core";
import type { KernelOptions, KernelProfile } from "../engine";
import type { FusedDevice, Kernel, KernelArguments, Slots, TensorValues } from "../kernel";
import { BufferPool, type PooledRegion, type Region } from "./buffer-pool";
import { DeviceQueue } from "./device-queue";
import { Health } from "./health";
import { IMPLEMENTATIONS } from "./implementations";
import { createParameterRegions, type ParameterBuffer, type ParameterRegion } from "./parameter-buffers";
import { Profiler } from "./profiler";
import type { Arguments, Job, Launch } from "./program";
import { Recorder } from "./recorder";

type DataId = tf.TensorInfo["dataId"];
type Values = Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer>;

/** Pooled buffers that this many flushes have not used are destroyed. */
const FLUSHES_PER_TRIM = 512;

/** A tensor's `dataId` is its block. */
interface Block {
  region: Region & Partial<ParameterRegion & PooledRegion>;
  length: number;
  dtype: tf.DataType;
  referenceCount: number;
  /** Set for a weight or its gradient. */
  owner?: ParameterBuffer;
  isUpload?: boolean;
}

/**
 * A tfjs back end that runs the lab's WebGPU kernels. A tensor's numbers live only in its buffer, so there is no copy
 * on the CPU for an update in place to leave stale.
 */
export class FusedWebgpuBackend extends tf.KernelBackend implements FusedDevice {
  readonly health: Health;
  readonly queue: DeviceQueue;
  readonly recorder: Recorder;
  options: KernelOptions = {};
  /** Dispatches run in order, so a kernel's output buffer can be reused as soon as its tensor is disposed of. */
  private readonly outputPool: BufferPool;
  /** An upload overtakes the dispatches that are still being recorded, so its buffer is reused only after a flush. */
  private readonly uploadPool: BufferPool;
  private readonly scratchPool: BufferPool;
  private releasedUploads: Block["region"][] = [];
  /** Held back in case the next launch fuses with it. */
  private pendingLaunch?: Launch;
  private blockCount = 0;
  private flushCount = 0;

  constructor(
    readonly device: GPUDevice,
    private readonly minSubgroupSize = 4,
  ) {
    super();
    this.health = new Health(device);
    this.queue = new DeviceQueue(device, this.health);
    this.recorder = new Recorder(device, this.queue);
    this.outputPool = new BufferPool(device);
    this.uploadPool = new BufferPool(device);
    this.scratchPool = new BufferPool(device);
  }

  allocate<R extends tf.Rank = tf.Rank.R2>(shape: tf.ShapeMap[R]): tf.Tensor<R> {
    return this.createTensor(shape, this.outputPool.acquire(4 * tf.util.sizeFromShape(shape)));
  }

  allocateGradient<R extends tf.Rank>(weights: tf.Tensor<R>): tf.Tensor<R> {
    const { region } = weights.dataId as Block;
    const gradient = region.owner?.acquireGradient(region as ParameterRegion);
    return gradient ? this.createTensor(weights.shape, gradient, region.owner) : this.allocate(weights.shape);
  }

  uploadParameters(parameters: TensorValues[]): tf.Tensor[] {
    const byteCounts = parameters.map(({ shape }) => 4 * tf.util.sizeFromShape(shape));
    return createParameterRegions(this.device, byteCounts).map((region, index) => {
      const { shape, values } = parameters[index];
      if (values) this.queue.write(region, values as Values);
      return this.createTensor(shape, region, region.owner);
    });
  }

  launch<S extends Slots>({ name, slots }: Kernel<S>, tensorArgs: KernelArguments<S>): void {
    const args: Arguments = {};
    for (const slot in slots) {
      const value = tensorArgs[slot] as tf.Tensor | number | null;
      args[slot] = typeof value === "number" ? value : value && (value.dataId as Block).region;
    }
    const implementation = IMPLEMENTATIONS[name];
    const fused = this.pendingLaunch && implementation.fuse?.(this.pendingLaunch, args);
    if (!fused) this.recordPendingLaunch();
    this.pendingLaunch = fused ?? { implementation, args };
  }

  plan({ implementation, args }: Launch, { kernelChoices, allowsReducedPrecision = false }: KernelOptions): Job[] {
    return implementation.plan(args, {
      getChoice: (shapeClass) => kernelChoices?.[shapeClass],
      allowsReducedPrecision,
      minSubgroupSize: this.minSubgroupSize,
      getScratch: (floatCount) => {
        const region = this.scratchPool.acquire(4 * floatCount);
        region.isInUse = false;
        return region;
      },
    });
  }

  /** Sends every launch so far to the GPU. */
  flush(): void {
    this.recordPendingLaunch();
    this.recorder.submit();
    for (const region of this.releasedUploads) region.isInUse = false;
    this.releasedUploads = [];
    if (++this.flushCount % FLUSHES_PER_TRIM === 0) this.destroyBuffers([], false);
  }

  profile(work: () => void): Promise<KernelProfile[]> {
    const profiler = new Profiler(this.device);
    this.recorder.timer = profiler;
    try {
      work();
    } finally {
      this.recorder.timer = undefined;
    }
    return profiler.collect(this.queue);
  }

  override write(values: tf.backend_util.BackendValues, shape: number[], dtype: tf.DataType): DataId {
    const length = tf.util.sizeFromShape(shape);
    const region = this.uploadPool.acquire(4 * length);
    this.queue.write(region, values as Values);
    this.blockCount++;
    return { region, length, dtype, referenceCount: 1, isUpload: true } satisfies Block;
  }

  /** Rejects, and gives no numbers, if the device has failed. */
  override async read(dataId: DataId): Promise<Values> {
    const { region, length, dtype } = dataId as Block;
    this.flush();
    return new (dtype === "int32" ? Int32Array : Float32Array)(await this.queue.read({ ...region, size: 4 * length }));
  }

  override readSync(): never {
    throw new Error("A tensor on WebGPU can be read only with data().");
  }

  override refCount(dataId: DataId): number {
    return (dataId as Block).referenceCount;
  }

  override incRef(dataId: DataId): void {
    (dataId as Block).referenceCount++;
  }

  override disposeData(dataId: DataId, force = false): boolean {
    const block = dataId as Block;
    if (--block.referenceCount > 0 && !force) return false;
    if (block.isUpload) this.releasedUploads.push(block.region);
    else block.region.isInUse = false;
    const parameterBuffers = block.owner?.release();
    // A model's weights go when its job is over. The engine may then stay idle, so its pools are emptied now.
    if (parameterBuffers?.length) {
      this.flush();
      this.destroyBuffers(parameterBuffers, true);
    }
    this.blockCount--;
    return true;
  }

  override numDataIds(): number {
    return this.blockCount;
  }

  override memory(): { unreliable: boolean } {
    return { unreliable: false };
  }

  override floatPrecision(): 32 {
    return 32;
  }

  override dispose(): void {
    this.device.destroy();
  }

  private createTensor<R extends tf.Rank>(shape: number[], region: Region, owner?: ParameterBuffer): tf.Tensor<R> {
    const dataId: Block = { region, length: tf.util.sizeFromShape(shape), dtype: "float32", referenceCount: 1, owner };
    this.blockCount++;
    return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype: "float32" }, this) as tf.Tensor<R>;
  }

  /** Destroys `buffers` and the pools' idle ones. Call it only right after a flush. */
  private destroyBuffers(buffers: GPUBuffer[], includesRecent: boolean): void {
    const idle = [this.outputPool, this.uploadPool, this.scratchPool].flatMap((pool) => pool.trim(includesRecent));
    for (const buffer of [...buffers, ...idle]) this.queue.enqueue(() => buffer.destroy());
  }

  private recordPendingLaunch(): void {
    const launch = this.pendingLaunch;
    this.pendingLaunch = undefined;
    if (launch) for (const job of this.plan(launch, this.options)) this.recorder.add(job);
  }
}
