import { isDeepStrictEqual } from "node:util";
import { describe, expect, test } from "vitest";
import { indices, seededRandom, shuffle } from "../data/random";
import { tinyFiles } from "../models/pretrained/testing/tiny-checkpoint";
import { listModels } from "./catalog";
import { openSample, startLab, trainOn } from "./testing/lab";

const lab = startLab({ shelf: { find: async () => tinyFiles() } });
const sample = await openSample();

const [TRAIN_ROWS, TEST_ROWS] = [120, 400];
const random = seededRandom(1, "leaks");
const rows = shuffle(indices(sample.texts.length), random).slice(0, TRAIN_ROWS + TEST_ROWS);
const isTest = (row) => row >= TRAIN_ROWS;
const shuffled = {
  ...sample,
  texts: Array.from(rows, (row) => sample.texts[row]),
  labels: shuffle(
    rows.map((row) => sample.labels[row]),
    random,
  ),
  roles: Uint8Array.from(rows, (_, row) => (isTest(row) ? 2 : 0)),
};
const otherTestRows = {
  ...shuffled,
  texts: shuffled.texts.map((text, row) => (isTest(row) ? `UNSEEN${row} words!!! 😀` : text)),
  labels: shuffled.labels.map((label, row) => (isTest(row) ? 1 - label : label)),
};

const CASES = [
  ...listModels().flatMap(({ id, pretrained }) => (pretrained ? [] : [[id, {}]])),
  // The encoders differ only in their checkpoints.
  ["minilm", { mode: "full" }],
  ["minilm", { mode: "frozen" }],
  ["svm", { topFeatures: 50 }],
  ["logreg", { features: "vectors", wordVectors: "skip-gram", keepDimensions: 10 }],
];

describe.each(CASES)("%s %o", (model, changes) => {
  test("scores at chance on shuffled labels, and other test rows change no weight", async () => {
    const train = (dataset) => trainOn(lab, dataset, { model, settings: { epochs: 1, ...changes } });
    const run = await train(shuffled);
    expect(run.report.rows.test).toBe(TEST_ROWS);
    // Four standard errors.
    expect(Math.abs(run.report.evaluation.accuracy.value - 0.5)).toBeLessThan(2 / Math.sqrt(TEST_ROWS));
    expect(isDeepStrictEqual((await train(otherTestRows)).model, run.model)).toBe(true);
  });
});
