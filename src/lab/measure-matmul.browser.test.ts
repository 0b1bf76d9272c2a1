import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { startWebgpu } from "../ops/webgpu";
import { type StockBackend, startMatmulWorkload, startStockBackend } from "./measure-matmul";

test("dense is timed beside stock tf.matMul, and only if their results agree", async ({ onTestFinished }) => {
  const engine = await startWebgpu(navigator.gpu);
  const stockBackend = await startStockBackend(navigator.gpu);
  onTestFinished(() => {
    stockBackend.dispose();
    engine.dispose();
  });
  const workload = await startMatmulWorkload(engine, stockBackend, [4, 4, 4]);
  const dispatchesBefore = engine.dispatches();
  expect(await workload.measureStockRate(0)).toBeGreaterThan(0);
  expect(engine.dispatches()).toBe(dispatchesBefore);
  expect((await workload.profile(0)).dispatchCount).toBe(1);
  workload.dispose();

  const negatingBackend = {
    run: (work: () => unknown) =>
      stockBackend.run(() => {
        const result = work();
        return result instanceof tf.Tensor ? tf.neg(result) : result;
      }),
  } as StockBackend;
  await expect(startMatmulWorkload(engine, negatingBackend, [4, 4, 4])).rejects.toThrow(/dense gave .* and tf.matMul/);
});
