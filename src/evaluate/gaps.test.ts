import { expect, test } from "vitest";
import { indices, seededRandom } from "../data/random";
import { testGap } from "./gaps";

const options = { classes: 2, comparisons: 1, seed: 1, testToTrain: 0.25 };
const alternating = (rows) => indices(rows).map((row) => row % 2);
const wrongOn = (truth, from, to) => truth.map((label, row) => (row >= from && row < to ? 1 - label : label));

function guesses(truth, accuracy, random) {
  return truth.map((label) => (random() < accuracy ? label : 1 - label));
}

function shareCalledReal(trials, repeatsOf, changes = {}) {
  const gaps = Array.from({ length: trials }, (_, seed) =>
    testGap(repeatsOf(seededRandom(seed, "models")), { ...options, seed, ...changes }),
  );
  for (const { real, value, margin } of gaps) expect(real).toBe(Math.abs(value) > margin + 1e-9);
  return gaps.filter(({ real }) => real).length / trials;
}

test.each([1, 3])("identical models do not differ, over %i runs", (runs) => {
  const truth = alternating(100);
  const answers = wrongOn(truth, 0, 20);
  const repeats = new Array(runs).fill({ truth, ours: answers, theirs: answers });
  expect(testGap(repeats, options)).toEqual({ value: 0, margin: 0, p: 1, real: false });
});

test("on balanced classes it comes close to McNemar's exact test, and allows for several comparisons", () => {
  const truth = alternating(200);
  const pair = { truth, ours: wrongOn(truth, 0, 3), theirs: wrongOn(truth, 3, 15) };
  // SciPy's binomtest(12, 15) is 0.035. Macro-F1 breaks some of the ties between equal counts.
  const alone = testGap([pair], options);
  expect(alone.p).toBeGreaterThan(0.015);
  expect(alone.p).toBeLessThan(0.042);
  expect([alone.real, testGap([pair], { ...options, comparisons: 6 }).real]).toEqual([true, false]);
});

test("equally good models are called different about one time in twenty, and a clearly better one always", () => {
  const truth = indices(400).map((row) => Number(row % 4 === 0));
  const pair = (accuracy) => (random) => [
    { truth, ours: guesses(truth, accuracy, random), theirs: guesses(truth, 0.75, random) },
  ];
  const falseAlarms = shareCalledReal(120, pair(0.75));
  expect(falseAlarms).toBeGreaterThan(0.01);
  expect(falseAlarms).toBeLessThan(0.1);
  expect(shareCalledReal(5, pair(0.92))).toBe(1);
});

test("with many classes, too, equally good models are called different about one time in twenty", () => {
  const truth = indices(500).map((row) => row % 10);
  const answers = (accuracy, random) => truth.map((label) => (random() < accuracy ? label : Math.floor(random() * 10)));
  const pair = (accuracy) => (random) => [{ truth, ours: answers(accuracy, random), theirs: answers(0.7, random) }];
  expect(shareCalledReal(60, pair(0.7), { classes: 10 })).toBeLessThan(0.12);
  expect(shareCalledReal(3, pair(0.9), { classes: 10 })).toBe(1);
});

test("where training dominates the variance, it is Nadeau and Bengio's t-test", () => {
  const truth = alternating(20_000);
  const repeats = [2, 30, 10, 40, 18].map((wrong) => ({ truth, ours: truth, theirs: wrongOn(truth, 0, 100 * wrong) }));
  // From SciPy, on the gaps 0.01, 0.15, 0.05, 0.2 and 0.09.
  expect(testGap(repeats, options)).toEqual({
    value: expect.closeTo(0.1, 9),
    p: expect.closeTo(0.121918, 2),
    margin: expect.closeTo(0.141843, 2),
    real: false,
  });
});

test("three seeds and twelve comparisons give a margin near that of one run, and few false alarms", () => {
  const truth = alternating(400);
  const drawRuns = (random, accuracyRange) =>
    [0, 1, 2].map(() => ({
      truth,
      ours: guesses(truth, 0.75 + accuracyRange * (random() - 0.5), random),
      theirs: guesses(truth, 0.75, random),
    }));
  const runs = drawRuns(seededRandom(1, "models"), 0);
  const getMargin = (repeats) => testGap(repeats, { ...options, comparisons: 12 }).margin;
  expect(getMargin(runs)).toBeLessThan(1.5 * getMargin(runs.slice(0, 1)));
  expect(shareCalledReal(100, (random) => drawRuns(random, 0.1))).toBeLessThan(0.08);
});

test("seeds that share one test set do not turn the luck of its rows into a real gap", () => {
  const truth = alternating(300);
  const fiveAlike = (accuracy) => (random) =>
    new Array(5).fill({ truth, ours: guesses(truth, accuracy, random), theirs: guesses(truth, 0.75, random) });
  expect(shareCalledReal(120, fiveAlike(0.75), { testToTrain: null })).toBeLessThan(0.1);
  expect(shareCalledReal(5, fiveAlike(0.92), { testToTrain: null })).toBe(1);
});
