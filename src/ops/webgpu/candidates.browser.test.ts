import { afterAll, describe, expect, test } from "vitest";
import { startCpu } from "../cpu";
import { curve } from "../curve";
import { dense } from "../dense";
import { denseForwardTuning, denseGradientTuning, precisionTuning } from "../dense/tuning";
import { dropoutSource } from "../dropout";
import { ragged } from "../ragged";
import { residualNorm } from "../residual-norm";
import { residualNormTuning } from "../residual-norm/webgpu";
import { scan } from "../scan";
import { CELLS } from "../scan/cells";
import { scanTuning } from "../scan/tuning";
import { engineNamed, platform } from "../testing/engines";
import { expectClose, gradientsOn, sum } from "../testing/parity";
import { forceCandidate } from "./autotune";
import { TUNING_FAMILIES } from "./tuning-families";

// The CPU kernels, which are held to the references, stand in for those at sizes that reach split-K.
const cpu = await startCpu(platform, 1);
afterAll(() => cpu.dispose());
const gpu = await engineNamed("webgpu");
const adapter = await navigator.gpu.requestAdapter();
const dropout = dropoutSource(3, 1)(0.3);

const createDenseCase = (rows, inputs, outputs, apply) => ({
  shapes: [
    [rows, inputs],
    [inputs + 1, outputs],
  ],
  scales: [1, 0.1],
  prepare: () => apply,
});

const createScanCase = (cell, lengths, units) => ({
  shapes: [
    [sum(lengths), 2 * CELLS[cell].gates * units],
    [2, units + 1, CELLS[cell].gates * units],
  ],
  scales: [1, 0.15],
  prepare() {
    const layout = ragged(Int32Array.from(lengths));
    return (projected, weights) => scan(cell, projected, weights, layout, dropout);
  },
});

const ALIGNED_DENSE = createDenseCase(261, 260, 132, (x, weights) => curve(dense(x, weights, { dropout }), "gelu"));

const SUITES = [
  {
    families: [denseForwardTuning, denseGradientTuning],
    cases: {
      "aligned, with dropout and GELU": ALIGNED_DENSE,
      "unaligned, with dropout": createDenseCase(257, 259, 7, (x, weights) => dense(x, weights, { dropout })),
    },
  },
  {
    families: [scanTuning],
    cases: {
      "the default LSTM": createScanCase("lstm", [9, 0, 1, 4, 4], 64),
      "a GRU whose units do not fill its slices": createScanCase("gru", [3, 7, 0], 70),
      "more texts than workgroups": createScanCase(
        "rnn",
        Array.from({ length: 1030 }, (_, text) => text % 4),
        3,
      ),
    },
  },
  {
    families: [residualNormTuning],
    cases: {
      "odd sizes": {
        shapes: [
          [37, 101],
          [37, 101],
          [2, 101],
        ],
        prepare: () => residualNorm,
      },
    },
  },
  { families: [precisionTuning], cases: { "aligned, with dropout and GELU": ALIGNED_DENSE } },
];

test("every tuning family has a suite", () => {
  expect(new Set(SUITES.flatMap(({ families }) => families))).toEqual(new Set(TUNING_FAMILIES));
});

for (const { families, cases } of SUITES) {
  describe.each(families[0].listCandidates(adapter))("the candidate %s", (candidate) => {
    const kernelChoices = Object.assign({}, ...families.map((family) => forceCandidate(family, candidate)));

    test.each(Object.entries(cases))("matches the CPU: %s", async (_, opCase) => {
      const engine = gpu.withKernelOptions({ kernelChoices, allowsReducedPrecision: families[0].isReducedPrecision });
      expect(engine.kernelChoices).toMatchObject(kernelChoices);
      const actual = await gradientsOn(engine, opCase);
      for (const [index, values] of (await gradientsOn(cpu, opCase)).entries()) {
        expectClose(actual[index], values, candidate === "float16" ? 3e-3 : 1e-4, `tensor ${index}`);
      }
    });
  });
}
