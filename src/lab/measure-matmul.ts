import { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import * as tf from "@tensorflow/tfjs-core";
import { dense } from "../ops/dense";
import type { Engine } from "../ops/engine";
import { adoptBackend } from "../ops/tfjs-engine";
import { measureRate } from "./measure";
import { fillWithWeights, WEIGHT_LIMIT } from "./measure-checkpoint";
import type { MatmulShape } from "./measure-matmul-shapes";
import { type GpuWorkload, profileSteps } from "./measure-profile";

export type StockBackend = Pick<Engine, "run" | "dispose">;

/** tfjs submits after this many dispatches (`WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE`), so both sides submit equally often. */
const MATMULS_PER_SUBMISSION = 15;
const MAX_RELATIVE_ERROR = 1e-3;

/** tfjs's own WebGPU back end and kernels, on a separate device. */
export async function startStockBackend(gpu: GPU | undefined): Promise<StockBackend> {
  const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error("tfjs found no WebGPU adapter");
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  const { run, dispose } = adoptBackend("webgpu", new WebGPUBackend(device, adapter.info));
  return {
    run,
    dispose(): void {
      dispose();
      device.destroy();
    },
  };
}

interface Matmul {
  /** Queues the matmul `count` times in one submission. */
  enqueue(count: number): void;
  finish(): Promise<unknown>;
  readResult(): Promise<Float32Array>;
  dispose(): void;
}

/** `biasRowCount` rows of zeros follow the weights. */
function createMatmul(
  { run }: StockBackend,
  multiply: (x: tf.Tensor2D, weights: tf.Tensor2D) => tf.Tensor2D,
  biasRowCount: number,
  shape: MatmulShape,
): Matmul {
  const createOperands = ([rowCount, inputCount, outputCount]: MatmulShape): [tf.Tensor2D, tf.Tensor2D] => {
    const weights = new Float32Array((inputCount + biasRowCount) * outputCount);
    fillWithWeights(weights.subarray(0, inputCount * outputCount));
    return run(() => [
      tf.tensor2d(fillWithWeights(new Float32Array(rowCount * inputCount)), [rowCount, inputCount]),
      tf.tensor2d(weights, [inputCount + biasRowCount, outputCount]),
    ]);
  };
  const operands = createOperands(shape);
  // The queue runs in order, so reading a tiny result waits for everything before it and copies almost nothing.
  const fenceOperands = createOperands([4, 4, 4]);
  const read = ([x, weights]: typeof operands): Promise<Float32Array> => {
    const result = run(() => multiply(x, weights));
    return result.data<"float32">().finally(() => result.dispose());
  };
  return {
    enqueue: (count) =>
      run(() => {
        for (let index = 0; index < count; index++) multiply(...operands);
      }),
    finish: () => read(fenceOperands),
    readResult: () => read(operands),
    dispose: () => tf.dispose([operands, fenceOperands]),
  };
}

function assertEqualResults(actual: Float32Array, expected: Float32Array, shape: MatmulShape): void {
  // The standard deviation of a sum of `inputCount` products grows as its square root.
  const tolerance = MAX_RELATIVE_ERROR * WEIGHT_LIMIT ** 2 * Math.sqrt(shape[1]);
  const index = actual.findIndex((value, i) => !(Math.abs(value - expected[i]) <= tolerance));
  if (index < 0) return;
  throw new Error(
    `dense gave ${actual[index]} and tf.matMul ${expected[index]} at index ${index} of shape ${shape.join(" × ")}`,
  );
}

export interface MatmulWorkload extends GpuWorkload {
  /** As `measureRate`, for `tf.matMul` on the same operands. */
  measureStockRate(seconds: number): Promise<number>;
}

/** The lab's `dense` op and `tf.matMul`, in GFLOP/s. A step is one matmul. Rejects if their results differ. */
export async function startMatmulWorkload(
  engine: Engine,
  stockBackend: StockBackend,
  shape: MatmulShape,
): Promise<MatmulWorkload> {
  const own = createMatmul(engine, dense, 1, shape);
  const stock = createMatmul(stockBackend, tf.matMul, 0, shape);
  const count = engine.emulated ? 1 : MATMULS_PER_SUBMISSION;
  const gigaflops = (2 * shape[0] * shape[1] * shape[2]) / 1e9;
  const enqueue = (matmul: Matmul): number => {
    matmul.enqueue(count);
    return count;
  };
  const measureGflops = async (matmul: Matmul, seconds: number): Promise<number> =>
    gigaflops * (await measureRate(seconds, () => enqueue(matmul), matmul.finish));
  const dispose = (): void => {
    own.dispose();
    stock.dispose();
  };
  try {
    assertEqualResults(await own.readResult(), await stock.readResult(), shape);
    // Fills the buffer pools and compiles the fence's shader.
    for (const matmul of [own, stock]) await measureGflops(matmul, 0);
  } catch (error) {
    dispose();
    throw error;
  }
  return {
    measureRate: (seconds) => measureGflops(own, seconds),
    measureStockRate: (seconds) => measureGflops(stock, seconds),
    profile: (seconds) => profileSteps(engine, seconds, () => enqueue(own), own.finish),
    dispose,
  };
}
