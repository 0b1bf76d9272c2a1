import { expect, test } from "vitest";
import UnderstandPart from "./understand";

const labels = new Int32Array(4);
const split = { train: Int32Array.of(0, 1), validation: Int32Array.of(2), test: Int32Array.of(3) };
const withCorrectedRows = (rows) => ({ labels, corrected: labels.map((_, row) => Number(rows.includes(row))) });

test.each([
  [[3], [], { trainingRowCount: 0, isModelCurrent: true }],
  [[3], [3], { trainingRowCount: 0, isModelCurrent: true }],
  [[0, 3], [3], { trainingRowCount: 1, isModelCurrent: false }],
  [[0, 3], [0], { trainingRowCount: 1, isModelCurrent: true }],
  [[], [0], { trainingRowCount: 0, isModelCurrent: false }],
])("a model learns nothing from a corrected test row: rows %j now, %j in training", (current, trained, expected) => {
  const evidence = { dataset: withCorrectedRows(trained), split };
  const part = new UnderstandPart({ model: () => ({ evidence }), dataset: () => withCorrectedRows(current) });
  expect(part.getCorrectionStatus()).toEqual(expected);
});
