import { expect, test } from "vitest";
import { selectRows } from "../models/training-rows";
import { openModel, saveModel } from "./model-file";
import { shrinkModel } from "./share/shrink";
import { unpackState } from "./share/small-state";
import { vocabularyOf } from "./share/vocabulary";
import { openSample, startLab, trainOn } from "./testing/lab";

const lab = startLab();
const sample = await openSample();

const SECRET_TEXT = "Ring qzxjvk on 07700900461 about the giraffe";
const PRIVATE_TERM = /qzx|zxj|xjv|jvk|0770|0461/;
const copies = [SECRET_TEXT, `RT @desk: ${SECRET_TEXT}!`, SECRET_TEXT.replace("on", "at"), SECRET_TEXT];
const others = selectRows(
  sample,
  Int32Array.from({ length: 200 }, (_, i) => 15 * i),
);
const texts = [...copies, "We ate wvwvw", "The wvwvw broke on its first day", ...others.texts];
const dataset = {
  ...sample,
  texts,
  labels: Int32Array.from([0, 0, 0, 0, 1, 0, ...others.labels]),
  roles: Uint8Array.from(texts, (_, row) => (row < 160 ? 0 : 1 + (row % 2))),
};

test.each([
  ["auto", {}, true],
  ["linear", {}, false],
  ["bayes", {}, false],
  ["forest", { trees: 2 }, false],
  ["mlp", {}, false],
  ["mlp", { features: "vectors" }, true],
  ["svm", { features: "vectors", wordVectors: "random" }, false],
  ["cnn", {}, true],
  ["gru", { wordVectors: "skip-gram", word2vecEpochs: 1 }, false],
])("%s %o saves no term of one text and its copies, unless GloVe has it", async (model, settings, usesGlove) => {
  const run = await trainOn(lab, dataset, { model, settings: { epochs: 1, ...settings } });
  const vocabulary = vocabularyOf(openModel(saveModel(run.model, run.report)).model.state);
  expect(vocabulary.filter((term) => PRIVATE_TERM.test(term))).toEqual([]);
  expect(vocabulary.includes("giraffe")).toBe(usesGlove);
  // A mean of GloVe vectors has no use for a word that GloVe lacks.
  expect(vocabulary.includes("wvwvw")).toBe(!(usesGlove && "features" in settings));
});

test("a link's model saves none either, even from a stored split that lists no duplicates", async () => {
  const { report, split, test: tested } = await trainOn(lab, dataset);
  const evidence = { dataset, split: { ...split, duplicateGroups: undefined }, test: tested };
  const small = await shrinkModel(lab, { report, evidence }, 64_000, async () => {});
  const vocabulary = vocabularyOf(unpackState(small.packed.state));
  expect(vocabulary.filter((term) => PRIVATE_TERM.test(term))).toEqual([]);
  expect(vocabulary).toContain("wvwvw");
});

test.each(["auto", "linear", "bayes", "forest", "mlp", "cnn"])(
  "%s trains when no two texts share a term",
  async (model) => {
    const rows = Array.from({ length: 30 }, (_, row) => String.fromCodePoint(0x4e00 + row));
    const unique = {
      ...sample,
      texts: rows,
      labels: Int32Array.from(rows, (_, row) => row % 2),
      roles: new Uint8Array(30),
    };
    const run = await trainOn(lab, unique, { model, settings: { epochs: 1 } });
    expect(vocabularyOf(openModel(saveModel(run.model, run.report)).model.state)).toEqual([]);
    expect([...run.test.probabilities].every(Number.isFinite)).toBe(true);
  },
);
