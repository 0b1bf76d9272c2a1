import { listMeasuredShapes } from "../../src/lab/measure-matmul-shapes";
import { defineGpuSection, type GpuCase, type GpuContext } from "../gpu-section";

/** Tokens in a large batch of texts to encode. */
const ENCODING_TOKEN_COUNT = 4096;

async function listCases({ jobs, budget, isReduced }: GpuContext): Promise<GpuCase[]> {
  const seconds = budget.seconds / 3;
  return listMeasuredShapes(isReduced, [ENCODING_TOKEN_COUNT]).map(({ encoder, shape }) => ({
    name: `${encoder} ${shape.join(" × ")}`,
    seconds,
    async start() {
      await jobs.startMatmul(shape);
      return { "tf.matMul": () => jobs.measureStockRate(seconds) };
    },
  }));
}

export const gpuMatmul = defineGpuSection({
  title: "Matmul at the encoders' shapes on WebGPU, against tf.matMul",
  unit: "GFLOP/s",
  target: { must: 1.5, goal: 3 },
  meanName: "matmul, geometric mean",
  method:
    "Shapes are rows × inputs × outputs, and a step is one matmul. The lab's `dense` op also adds a bias. Both sides " +
    "multiply the same float32 operands, submit 15 matmuls at a time, and must give the same result.",
  listCases,
});
