import fc from "fast-check";
import { expect, test } from "vitest";
import { foldsInSteps, innerSplitInSteps, outOfFoldSplits, shareOfTraining } from "./folds";
import { seededRandom } from "./random";
import { splitDataset } from "./split";
import { finish } from "./steps";

/** Classes of 120, 60 and 20 different texts, in order. Every fifth text has a shouted copy and a retweet. */
function makeDataset() {
  const random = seededRandom(1, "words");
  const word = () => Math.floor(random() * 1e9).toString(36);
  const rows = Array.from({ length: 200 }, (_, origin) => {
    const text = Array.from({ length: 6 }, word).join(" ");
    const copies = origin % 5 === 0 ? [text, text.toUpperCase(), `RT @someone: ${text}`] : [text];
    return copies.map((copy) => ({ text: copy, origin, label: Number(origin >= 120) + Number(origin >= 180) }));
  }).flat();
  return {
    texts: rows.map(({ text }) => text),
    origins: rows.map(({ origin }) => origin),
    labels: Int32Array.from(rows, ({ label }) => label),
    classes: ["a", "b", "c"],
    unseenClasses: [],
    roles: new Uint8Array(rows.length),
  };
}

const dataset = makeDataset();
const everyRow = [...dataset.texts.keys()];
const sorted = (rows) => [...rows].sort((a, b) => a - b);
const countOf = (rows, label) => [...rows].filter((row) => dataset.labels[row] === label).length;

test("folds test every row once, in even shares of each class, with copies on one side", () => {
  const property = fc.property(fc.integer({ min: 2, max: 10 }), fc.nat(), (count, seed) => {
    const folds = finish(foldsInSteps(dataset, count, seed));
    expect(sorted(folds.flatMap(({ test }) => [...test]))).toEqual(everyRow);
    for (const { train, validation, test } of folds) {
      expect(sorted([...train, ...validation, ...test])).toEqual(everyRow);
      const sizes = [train, validation, test].map((rows) => new Set(rows.map((row) => dataset.origins[row])).size);
      expect(sizes[0] + sizes[1] + sizes[2]).toBe(200);
      for (const label of [0, 1, 2]) {
        expect(Math.abs(countOf(test, label) - countOf(everyRow, label) / count)).toBeLessThan(1);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test.each([
  [{ roles: dataset.roles.map((_, row) => (row < 9 ? 2 : 0)) }, /its own test/],
  [{ groups: dataset.labels.map((_, row) => row % 3) }, /only 3 separate groups/],
  [
    { groups: dataset.labels.map((label, row) => (label === 2 ? dataset.labels.indexOf(2) : row)) },
    /"c" are one group/,
  ],
])("data that cannot be folded is refused", (change, words) => {
  expect(() => finish(foldsInSteps({ ...dataset, ...change }, 5, 1))).toThrow(words);
});

test("folds by group exclude the copies that a held-out group has", () => {
  const grouped = { ...dataset, groups: dataset.labels.map((_, row) => row % 20) };
  const outOfFold = finish(outOfFoldSplits(grouped, Int32Array.from(everyRow), { count: 2, mostRows: 999, seed: 1 }));
  const folds = finish(foldsInSteps(grouped, 4, 1));
  for (const { train, validation, test } of [...folds, ...outOfFold]) {
    for (const ids of [dataset.origins, grouped.groups]) {
      const idsByPart = [train, validation, test].flatMap((rows) => [...new Set(rows.map((row) => ids[row]))]);
      expect(new Set(idsByPart).size).toBe(idsByPart.length);
    }
  }
  expect(sorted(folds.flatMap(({ test }) => [...test]))).toEqual(everyRow);
  for (const { train, validation, test, excludedCopies } of folds)
    expect(train.length + validation.length + test.length + excludedCopies).toBe(everyRow.length);
});

test("shares of the training rows are nested and stratified, and keep every class", () => {
  const split = splitDataset(dataset, { seed: 1 });
  const [tiny, quarter, half, all] = [0.001, 0.25, 0.5, 1].map((share) => shareOfTraining(dataset, split, share, 1));
  expect(all).toEqual(split);
  expect([...half.train]).toEqual(expect.arrayContaining([...quarter.train]));
  for (const label of [0, 1, 2]) {
    expect(countOf(half.train, label)).toBe(Math.round(countOf(split.train, label) / 2));
    expect(countOf(half.validation, label)).toBe(Math.round(countOf(split.validation, label) / 2));
    expect(countOf(tiny.train, label)).toBe(1);
  }
});

test("an inner split scores on the validation rows, and learns only from the training rows", () => {
  const outer = splitDataset(dataset, { seed: 1 });
  const inner = finish(innerSplitInSteps(dataset, outer, 1));
  expect(inner.test).toEqual(outer.validation);
  expect(sorted([...inner.train, ...inner.validation])).toEqual([...outer.train]);
});
