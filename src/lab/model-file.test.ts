import { expect, test } from "vitest";
import { InputError } from "../data/input-error";
import { evaluate } from "../evaluate/evaluation";
import { findArchitecture } from "../models";
import { openModel, saveModel } from "./model-file";

const classes = ["10", "__proto__"];
const settings = findArchitecture("lstm").settings.parse({ epochs: 2 });
const model = { architecture: "lstm", settings, classes, temperature: 1.5, state: { terms: {}, arrays: {} } };
const options = { unseenClasses: ["2"], majorityClass: 0, seed: 1 };
const report = {
  model: "lstm",
  settings,
  seed: 1,
  backend: { name: "cpu", detail: "2 threads", reason: "It was asked for." },
  dataHash: "ab12",
  labVersion: "0.1.0",
  rows: { train: 9, validation: 0, test: 2, testOverlap: 0, testNearCopies: 0 },
  parameters: 0,
  seconds: 0.5,
  predictionSeconds: 0.01,
  training: {
    curve: [{ epoch: 1, loss: 0.7, accuracy: 0.5, validationLoss: Number.NaN }],
    bestEpoch: 1,
    rowsPerSecond: 18,
    endedBy: "user",
  },
  evaluation: evaluate(Int32Array.of(1, 2), Float32Array.of(0, 1, 1, 0), classes, options),
};

test("a model and its report come back as they were saved", () => {
  expect(openModel(saveModel(model, report))).toEqual({ model, report });
});

test("a model whose training diverged opens again", () => {
  const diverged = { ...report, training: { ...report.training, endedBy: "divergence" } };
  expect(openModel(saveModel(model, diverged)).report).toEqual(diverged);
});

test.each([
  ["an unknown architecture", { architecture: "oracle" }, {}, /"oracle".*update/],
  ["a setting out of range", { settings: { ...settings, units: 1e9 } }, {}, /settings\.units/],
  ["a missing setting", { settings: { ...settings, units: undefined } }, {}, /settings\.units/],
  ["a report with a field missing", {}, { rows: undefined }, /report\.rows/],
  ["a report on other classes", { classes: ["a", "b"] }, {}, /other classes/],
  ["a ragged confusion matrix", {}, { evaluation: { ...report.evaluation, confusion: [[1]] } }, /report\.evaluation/],
])("a file with %s is refused", (_, modelChanges, reportChanges, words) => {
  const open = () => openModel(saveModel({ ...model, ...modelChanges }, { ...report, ...reportChanges }));
  expect(open).toThrow(InputError);
  expect(open).toThrow(words);
});
