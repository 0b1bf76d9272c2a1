import * as tf from "@tensorflow/tfjs-core";
import type { FusedDevice, Kernel, KernelArguments, Slots } from "../kernel";
import type { Heap } from "./heap";
import type { KernelThread } from "./threads";

type DataId = tf.TensorInfo["dataId"];
type Values = Float32Array | Int32Array;

/** A tensor's `dataId` is its block, so finding its memory costs no look-up. */
interface Block {
  pointer: number;
  length: number;
  dtype: tf.DataType;
  references: number;
}

/** A larger `write` waits for the queued kernels, as allocating it above their tensors could grow the heap. */
const MAX_OVERLAPPED_WRITE_LENGTH = 2 ** 16;

/** A tfjs back end whose tensors are counted blocks of one shared WebAssembly memory. Only `write` and `read` copy. */
export class SimdBackend extends tf.KernelBackend implements FusedDevice {
  launches = 0;
  private blocks = 0;
  /** Queued kernels may still use any address below this one, even of a tensor that has been disposed of. */
  private queuedEnd = 0;

  constructor(
    private readonly wasmMemory: WebAssembly.Memory,
    private readonly heap: Heap,
    private readonly thread: KernelThread,
    private readonly endHelpers: () => void,
  ) {
    super();
  }

  allocate<R extends tf.Rank = tf.Rank.R2>(shape: tf.ShapeMap[R]): tf.Tensor<R> {
    const dataId = this.createBlock(tf.util.sizeFromShape(shape), "float32");
    return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype: "float32" }, this) as tf.Tensor<R>;
  }

  launch<S extends Slots>({ name, slots }: Kernel<S>, args: KernelArguments<S>): void {
    const numbers: number[] = [];
    for (const slot in slots) {
      const value = args[slot] as tf.Tensor | number | null;
      if (typeof value === "number" || !value) {
        numbers.push(value ?? 0);
      } else {
        const { pointer, length } = value.dataId as Block;
        numbers.push(pointer);
        this.queuedEnd = Math.max(this.queuedEnd, pointer + length * 4);
      }
    }
    this.launches++;
    this.thread.launch(name, numbers);
  }

  /** Returns once every launched kernel has finished. */
  drainQueue(): void {
    if (this.queuedEnd === 0) return;
    this.queuedEnd = 0;
    this.thread.drainQueue();
  }

  override write(values: tf.backend_util.BackendValues, shape: number[], dtype: tf.DataType): DataId {
    const length = tf.util.sizeFromShape(shape);
    if (length > MAX_OVERLAPPED_WRITE_LENGTH) this.drainQueue();
    const block = this.createBlock(length, dtype, this.queuedEnd);
    this.view(block).set(values as Values);
    return block;
  }

  override readSync(dataId: DataId): Values {
    this.drainQueue();
    return this.view(dataId as Block).slice();
  }

  override async read(dataId: DataId): Promise<Values> {
    return this.readSync(dataId);
  }

  override refCount(dataId: DataId): number {
    return (dataId as Block).references;
  }

  override incRef(dataId: DataId): void {
    (dataId as Block).references++;
  }

  override disposeData(dataId: DataId, force = false): boolean {
    const block = dataId as Block;
    if (--block.references > 0 && !force) return false;
    this.heap.free(block.pointer, block.length * 4);
    this.blocks--;
    return true;
  }

  override numDataIds(): number {
    return this.blocks;
  }

  override memory(): { unreliable: boolean } {
    return { unreliable: false };
  }

  override floatPrecision(): 32 {
    return 32;
  }

  override dispose(): void {
    this.endHelpers();
  }

  private createBlock(length: number, dtype: tf.DataType, minAddress = 0): Block {
    const pointer = this.heap.allocate(length * 4, minAddress);
    this.blocks++;
    return { pointer, length, dtype, references: 1 };
  }

  private view({ pointer, length, dtype }: Block): Values {
    return new (dtype === "int32" ? Int32Array : Float32Array)(this.wasmMemory.buffer, pointer, length);
  }
}

/** The active back end if it is this one, for ops whose fused kernels exist on the CPU only. */
export function getCpuDevice(): FusedDevice | undefined {
  const backend = tf.backend();
  return backend instanceof SimdBackend ? backend : undefined;
}
