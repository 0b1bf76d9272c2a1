import * as tf from "@tensorflow/tfjs-core";
import { seededRandom } from "../data/random";
import { uniformValues } from "../models/network/layers";
import { dense } from "../ops/dense";
import type { Engine } from "../ops/engine";
import { measureRate } from "./measure";

/** Rows, inputs and outputs: whole tiles, weights that stay in cache, and enough work to hide a launch. */
const SHAPES = [
  [1536, 128, 256],
  [768, 256, 256],
  [3072, 256, 64],
];

/** GFLOP/s of the CPU back end's matrix product, on the shape that suits it best. */
export async function measurePeak(cpu: Engine, seconds: number): Promise<number> {
  const random = seededRandom(1, "peak");
  const matrix = (rows: number, columns: number): tf.Tensor2D =>
    cpu.run(() => tf.tensor2d(uniformValues(rows * columns, 1, random), [rows, columns]));
  let peak = 0;
  for (const [rows, inputs, outputs] of SHAPES) {
    const x = matrix(rows, inputs);
    const weights = matrix(inputs + 1, outputs);
    const multiply = (): number => {
      cpu.run(() => void dense(x, weights));
      return (2 * rows * inputs * outputs) / 1e9;
    };
    peak = Math.max(peak, await measureRate(seconds / SHAPES.length, multiply, async () => {}));
    tf.dispose([x, weights]);
  }
  return peak;
}
