// The expected values were recorded from PyTorch 2.13 in float64, on the same inputs.
import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { attention } from "./attention";
import { dense } from "./dense";
import { dropoutMask, dropoutSource } from "./dropout";
import { ragged } from "./ragged";
import { residualNorm } from "./residual-norm";
import { scan } from "./scan";
import { CELLS } from "./scan/cells";
import { softmaxLoss } from "./softmax-loss";
import { oracle } from "./testing/engines";
import { expectClose } from "./testing/parity";

const wave = (shape, phase) =>
  tf.tensor(
    Float32Array.from({ length: tf.util.sizeFromShape(shape) }, (_, i) => Math.sin(i * 1.7 + phase)),
    shape,
  );
const valuesOf = (work) => oracle.run(() => work().dataSync());

test.each([
  ["rnn", [0.999654, -0.987053, -0.955106, 0.996512]],
  ["lstm", [-0.292566, 0.147138, 0.162937, 0.18465]],
  ["gru", [-0.352821, 0.055512, 0.924983, -0.26824]],
])("a two-way %s is PyTorch's", (cell, expected) => {
  const width = CELLS[cell].gates * 2;
  const last = valuesOf(() =>
    scan(cell, dense(wave([3, 2], 0), wave([3, 2 * width], 1)), wave([2, 3, width], 2), ragged(Int32Array.of(3))),
  );
  expectClose(last, expected, 1e-5);
});

test("attention is PyTorch's", () => {
  expectClose(
    valuesOf(() => attention(wave([3, 12], 0), ragged(Int32Array.of(3)), { heads: 2, width: 2 })),
    [
      0.465229, -0.051248, -0.43406, 0.179857, 0.37787, -0.389141, -0.293744, 0.462786, -0.040879, -0.499928, 0.159625,
      0.449848,
    ],
    1e-5,
  );
});

test("the layer norm is PyTorch's", () => {
  expectClose(
    valuesOf(() => residualNorm(wave([2, 3], 0), wave([2, 3], 1), wave([2, 3], 2))),
    [1.124661, 0.082773, 0.188959, -0.50251, 0.039295, -1.130477],
    1e-5,
  );
});

test("the weighted cross-entropy is PyTorch's", () => {
  const tally = valuesOf(() =>
    softmaxLoss(wave([2, 3], 0), { labels: tf.tensor1d([1, 0], "int32"), weights: tf.tensor1d([0.5, 2]) }),
  );
  expectClose(tally, [5.0018, 1], 1e-4);
});

test("dropout keeps the mean, and differs between steps and sites but not between runs", () => {
  const maskOf = (dropout) => valuesOf(() => dropoutMask(dropout, [20_000]));
  const agreement = (a, b) => a.filter((value, i) => value === b[i]).length / a.length;
  const sites = dropoutSource(7, 0);
  const mask = maskOf(sites(0.2));
  expect(mask.filter((value) => value === 0).length / mask.length).toBeCloseTo(0.2, 1.7);
  expect(mask.reduce((sum, value) => sum + value) / mask.length).toBeCloseTo(1, 1.7);
  expect(maskOf(dropoutSource(7, 0)(0.2))).toEqual(mask);
  // Independent masks agree on 0.8² + 0.2² of their elements.
  for (const other of [sites, dropoutSource(7, 1), dropoutSource(8, 0)]) {
    expect(agreement(mask, maskOf(other(0.2)))).toBeCloseTo(0.68, 1.5);
  }
});
