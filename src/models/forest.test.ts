import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../data/input-error";
import { indices, seededRandom } from "../data/random";
import { finish } from "../data/steps";
import { forest } from "./forest";
import { indexColumns } from "./forest/column-index";
import { Splitter } from "./forest/splitter";
import { openScorer } from "./testing/open-scorer";
import { QUERIES, runEpoch, startLearner, trainModel } from "./testing/word-job";

function impurity(rows) {
  const size = rows.reduce((sum, row) => sum + row.draws, 0);
  const counts = [0, 1, 2].map((label) => rows.reduce((sum, row) => sum + (row.label === label ? row.draws : 0), 0));
  return size - counts.reduce((sum, count) => sum + count ** 2, 0) / size;
}

function splitImpurity(rows, column, threshold) {
  const sides = [true, false].map((high) => rows.filter((row) => row.values[column] > threshold === high));
  return sides.some((side) => side.length === 0) ? Number.POSITIVE_INFINITY : impurity(sides[0]) + impurity(sides[1]);
}

test.each([
  ["sparse", [0, 0, 0.25, 0.5, 1], (value) => value !== 0],
  ["dense", [-1, -0.5, 0, 0.25], () => true],
])("the split of %s rows has the least Gini impurity of all", (_, levels, isEntry) => {
  const row = fc.record({
    values: fc.array(fc.constantFrom(...levels), { minLength: 6, maxLength: 6 }),
    label: fc.nat(2),
    draws: fc.integer({ min: 1, max: 3 }),
  });
  const property = fc.property(fc.array(row, { minLength: 20, maxLength: 40 }), fc.nat(19), (rows, size) => {
    const get = (index) => {
      const columns = indices(6).filter((column) => isEntry(rows[index].values[column]));
      return { start: 0, end: columns.length, columns, values: Array.from(columns, (c) => rows[index].values[c]) };
    };
    const index = finish(indexColumns({ get }, { first: 0, count: rows.length, width: 6 }, seededRandom(size, "test")));
    const splitter = new Splitter(
      index,
      Int32Array.from(rows, (each) => each.label),
      3,
    );
    splitter.members.set(indices(rows.length));
    splitter.places.set(indices(rows.length));
    splitter.draws.set(rows.map((each) => each.draws));
    // Small nodes are searched by row and large ones by column.
    const node = rows.slice(1, 1 + size);
    for (const { label, draws } of node) splitter.totals[label] += draws;
    const least = Math.min(...[0, 1, 2, 3, 4, 5].flatMap((c) => levels.map((level) => splitImpurity(node, c, level))));
    const found = splitter.search(1, 1 + size, 0, index.rows.length);
    expect(found).toBe(Number.isFinite(least));
    if (found) expect(splitImpurity(node, splitter.best.column, splitter.best.threshold)).toBeCloseTo(least, 9);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("learns what no linear model can: one word or the other, but not both", async () => {
  const cases = ["red", "blue", "red blue", "none"];
  const texts = Array.from({ length: 80 }, (_, row) => `${cases[row % 4]} note${row % 5}`);
  const { scorer } = await trainModel(forest, { texts, labels: texts.map((_, row) => Number(row % 4 < 2)) }, 1);
  const logits = await scorer.logits(cases.map((text) => `${text} note1`));
  expect(cases.map((_, i) => logits[2 * i + 1] > logits[2 * i])).toEqual([true, true, false, false]);
});

test("the training curve is out of bag: labels that are noise are not shown as learnt", async () => {
  const random = seededRandom(1, "noise");
  const texts = Array.from({ length: 400 }, (_, row) => `own${row} note${row % 7}`);
  const { learner } = await trainModel(forest, { texts, labels: texts.map(() => Number(random() < 0.5)) }, 1);
  expect((await learner.takeTally()).correct / texts.length).toBeLessThan(0.6);
});

test("a large file is shared out among the trees, and every part is learnt", async () => {
  const labels = Array.from({ length: 45_000 }, (_, row) => row % 2);
  const options = { texts: labels.map((label) => (label ? "up" : "down")), labels, changes: { trees: 3 } };
  const { learner, save } = await startLearner(forest, options);
  expect(runEpoch(learner)).toBe(labels.length);
  const [down, up] = await (await openScorer(forest, await save())).logits(["up"]);
  // Three votes and the one that each class starts with, against one.
  expect(up - down).toBeCloseTo(Math.log(4), 5);
});

test("a forest that was stopped early still scores", async () => {
  const { learner, save } = await startLearner(forest);
  const [firstChunk] = learner.epoch();
  expect(firstChunk).toBeGreaterThan(0);
  const model = await save();
  expect(model.state.arrays.roots).toHaveLength(1);
  expect((await (await openScorer(forest, model)).logits(QUERIES)).every(Number.isFinite)).toBe(true);
});

test.each([
  ["a link back to its own split", ({ splits }) => splits.fill(0, 1, 2)],
  ["a link past its tree", ({ splits, treeSizes }) => splits.fill(treeSizes[0], 2, 3)],
  ["a link between splits", ({ splits }) => splits.fill(0.5, 1, 2)],
  ["a leaf of no class", ({ splits }) => splits.fill(-4, 1, 2)],
  ["a column that is no feature", ({ splits, idf }) => splits.fill(idf.length, 0, 1)],
  ["a root past its tree", ({ roots }) => roots.fill(1000)],
  ["a negative size", ({ treeSizes }) => treeSizes.set([-1, treeSizes[0] + treeSizes[1] + 1])],
])("refuses a forest with %s", async (_, damage) => {
  const { model } = await trainModel(forest, { changes: { trees: 5 } }, 1);
  damage(model.state.arrays);
  await expect(forest.createScorer(model)).rejects.toThrow(InputError);
});
