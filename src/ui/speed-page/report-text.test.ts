import { expect, test } from "vitest";
import { formatReport } from "./report-text";

test("the text has each WebGPU row, its ratio to tf.matMul, its kernels, and why a row is missing", () => {
  const kernels = [{ name: "denseForward", dispatchCount: 2, workgroupCount: 96, milliseconds: 0.12345 }];
  const profile = { hostMilliseconds: 0.02, gpuMilliseconds: 0.12345, dispatchCount: 2, kernels };
  const gpuRows = [
    { name: "Matmul 8 × 4 × 4", unit: "GFLOP/s", rate: 3000, stockRate: 1200, profile },
    { name: "Fine-tuning BERT", errorMessage: "out of memory" },
  ];
  const backends = [{ backend: "webgpu" as const, detail: "a GPU", rates: [12_345.6] }];
  expect(formatReport({ models: ["LSTM"], backends, gpuRows }, "A browser").split("\n")).toEqual(
    expect.arrayContaining([
      "A browser",
      "| WebGPU (a GPU) | 12,346 |",
      "| Matmul 8 × 4 × 4 | 3,000 GFLOP/s, 2.5× tf.matMul (1,200) | 0.02 | 0.123 | 2 |",
      "| Fine-tuning BERT | Not measured: out of memory |",
      "| Matmul 8 × 4 × 4 | denseForward | 0.123 | 2 | 48 |",
    ]),
  );
});
