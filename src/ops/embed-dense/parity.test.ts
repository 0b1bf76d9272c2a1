import { expect, test } from "vitest";
import { dropoutSource } from "../dropout";
import { ragged } from "../ragged";
import { describeOp, sum } from "../testing/parity";
import { embedDense, estimateRelativeCost } from "./index";

function createCase({ lengths, rows, inputs, outputs, rate }) {
  // Squares repeat some ids and skip others.
  const ids = Int32Array.from({ length: sum(lengths) }, (_, i) => (i * i) % rows);
  return {
    shapes: [
      [rows, inputs],
      [inputs + 1, outputs],
    ],
    prepare() {
      const spatial = { layout: ragged(Int32Array.from(lengths)), dropout: dropoutSource(3, 1)(rate) };
      return (table, weights) => embedDense(table, ids, weights, spatial);
    },
  };
}

const REPEATED_TOKENS = {
  "odd sizes, an empty text and a one-token text": {
    lengths: [29, 0, 1, 22, 12],
    rows: 7,
    inputs: 37,
    outputs: 11,
    rate: 0.2,
  },
  "more columns than a block, in a batch of one": { lengths: [41], rows: 5, inputs: 30, outputs: 790, rate: 0.3 },
  "texts with no dropped channel": { lengths: [9, 10, 11], rows: 4, inputs: 16, outputs: 8, rate: 0.02 },
  "no dropout": { lengths: [9, 7], rows: 3, inputs: 20, outputs: 5, rate: 0 },
};
const DISTINCT_TOKENS = { lengths: [3, 2], rows: 5, inputs: 20, outputs: 5, rate: 0.2 };

describeOp("embedDense", {
  ...Object.fromEntries(Object.entries(REPEATED_TOKENS).map(([name, sizes]) => [name, createCase(sizes)])),
  "no repeated token": createCase(DISTINCT_TOKENS),
});

test("embedDense projects the table only when tokens repeat, so the cases above cover both paths", () => {
  const estimateCost = ({ lengths, rows, inputs, rate }) =>
    estimateRelativeCost([rows, inputs], sum(lengths), lengths.length, dropoutSource(3, 1)(rate));
  for (const sizes of Object.values(REPEATED_TOKENS)) expect(estimateCost(sizes)).toBeLessThan(1);
  expect(estimateCost(DISTINCT_TOKENS)).toBeGreaterThan(1);
});
