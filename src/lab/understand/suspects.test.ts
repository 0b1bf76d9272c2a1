import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { outOfFoldSplits } from "../../data/folds";
import { indices, seededRandom, shuffle } from "../../data/random";
import { splitDataset } from "../../data/split";
import { finish } from "../../data/steps";
import { csv, file, open, TABLE } from "../../data/testing/files";
import { RunControl } from "../run";
import { SpareTime } from "../session/jobs";
import UnderstandPart from "../session/understand";
import { startLab, trainOn } from "../testing/lab";
import { findSuspects, labelChooser } from "./suspects";

const EMOTIONS = "../shared/data/splits/emotion4.train.csv";
const lab = startLab();

function check(dataset, seed = 1) {
  const rows = indices(dataset.texts.length);
  const job = { rows, testRows: new Int32Array(), seed, control: new RunControl(), onProgress() {} };
  return findSuspects(lab, dataset, job, 100);
}

const random = seededRandom(1, "words");
const filler = () => Array.from({ length: 6 }, () => `w${Math.floor(random() * 900).toString(36)}`).join(" ");
const CLEAN = Array.from({ length: 200 }, (_, i) =>
  i % 2 ? [`${filler()} superb`, "positive"] : [`${filler()} awful`, "negative"],
);
const MISLABELLED = `${filler()} superb`;
const COPIES = ["", "RT @ann: ", "RT @bob: ", "RT @cy: "].map((start) => [start + MISLABELLED, "negative"]);
const NOISY = csv([TABLE[0], ...COPIES, ...CLEAN]);

test("copies of a wrong label do not vouch for each other, and a class too small to learn is not disputed", async () => {
  const rare = [0, 1, 2].map(() => [`${filler()} awful`, "spam"]);
  const { suspects, judged } = await check((await open(NOISY + csv(rare))).dataset);
  expect(suspects.map(({ mark, suggestedLabel }) => `${mark.line} ${suggestedLabel}`).sort()).toEqual(
    [2, 3, 4, 5].map((line) => `${line} positive`),
  );
  expect(judged).toBe(204);
});

test("the folds judge each row once, learn from no other rows, and keep to their limit", async () => {
  const { dataset } = await open(NOISY);
  const rows = indices(150);
  const splits = finish(outOfFoldSplits(dataset, rows, { count: 5, mostRows: 100, seed: 1 }));
  expect(Int32Array.from(splits.flatMap((split) => [...split.test])).sort()).toEqual(rows);
  for (const { train, validation, test: judged } of splits) {
    const all = [...train, ...validation, ...judged];
    expect(train).toHaveLength(100);
    expect(new Set(all).size).toBe(all.length);
    expect(Math.max(...all)).toBeLessThan(150);
    expect([0, 4]).toContain(judged.filter((row) => row < COPIES.length).length);
  }
});

test("too few texts are refused", async () => {
  await expect(check((await open(csv(TABLE))).dataset)).rejects.toThrow(/at least 20 different texts/);
});

test("a merged class is written as its nearest rating, or else as its commonest label", () => {
  const summary = (values, classes) => values.map((value, i) => ({ value, rows: i, className: classes[i] }));
  const rating = labelChooser(summary(["1", "2", "3", "4", "5"], ["bad", "bad", null, "good", "good"]));
  expect([rating("good", "1"), rating("bad", "5")]).toEqual(["4", "2"]);
  expect(labelChooser(summary(["anger", "fear", "joy"], ["bad", "bad", "joy"]))("bad", "joy")).toBe("fear");
});

test("making every test label agree with the model leaves its score as it was", async () => {
  const { dataset } = await open(csv([TABLE[0], ...CLEAN.map((row, i) => (i % 5 ? row : [filler(), row[1]]))]));
  const train = (data) => trainOn(lab, data);
  const before = await train(dataset);
  const corrected = dataset.labels.slice();
  before.test.rows.forEach((row, i) => {
    corrected[row] = Number(before.test.probabilities[2 * i + 1] > 0.5);
  });
  expect(corrected).not.toEqual(dataset.labels);
  expect((await train({ ...dataset, corrected })).report.evaluation).toEqual(before.report.evaluation);
  const reversed = await train({ ...dataset, corrected: dataset.labels.map((label) => 1 - label) });
  expect(reversed.report.evaluation.accuracy.value).toBeLessThan(0.3);
});

test("a check waits while the worker is wanted elsewhere, and gives nothing if it is stopped", async () => {
  const { dataset } = await open(NOISY);
  const spareTime = new SpareTime();
  const model = { evidence: { dataset, split: splitDataset(dataset, { seed: 1 }) }, view: { report: { seed: 1 } } };
  const part = new UnderstandPart({ spareTime, lab: async () => lab, model: () => model });
  expect(await part.checkLabels(() => part.stopLabelCheck())).toBeNull();

  const train = vi.spyOn(lab, "train");
  spareTime.claim("training");
  const checking = part.checkLabels(() => {});
  await sleep(50);
  expect(train).not.toHaveBeenCalled();
  spareTime.release("training");
  expect((await checking).suspects).toHaveLength(COPIES.length);
});

describe.skipIf(!existsSync(EMOTIONS))("on emotion4 (skipped without ../shared)", () => {
  test("with 5% of labels flipped, at least 70 of the top 100 suspects are flipped ones", async () => {
    const { dataset } = await open([file(readFileSync(EMOTIONS))]);
    const { length } = dataset.labels;
    const draw = seededRandom(1, "flips");
    const flipped = new Set(shuffle(indices(length), draw).slice(0, Math.round(0.05 * length)));
    const labels = dataset.labels.map((label, row) =>
      flipped.has(row) ? (label + 1 + Math.floor(3 * draw())) % 4 : label,
    );
    const { suspects } = await check({ ...dataset, labels });
    expect(suspects.filter(({ row }) => flipped.has(row)).length).toBeGreaterThanOrEqual(70);
  }, 120_000);
});
