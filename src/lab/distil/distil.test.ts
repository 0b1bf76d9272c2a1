import { describe, expect, test } from "vitest";
import { InputError } from "../../data/input-error";
import { finish } from "../../data/steps";
import { createStubClassifier } from "../../models/testing/stub-classifier";
import { openData } from "../inspect";
import { openModel, saveModel } from "../model-file";
import { openTexts } from "../report/batch";
import { RunControl, StoppedEarly } from "../run";
import { modelFileOf, SessionModel } from "../session/model";
import SharePart from "../session/share";
import UsePart from "../session/use";
import { Workbench } from "../session/workbench";
import { linkedModelFile } from "../share/link";
import { vocabularyOf } from "../share/vocabulary";
import { startLab, trainOn } from "../testing/lab";
import { distil } from ".";
import { siftUnlabelled } from "./unlabelled";

const lab = startLab();

// Forty cues a class, of which the labelled rows have ten. The teacher knows them all, as an encoder would.
const CLASSES = ["bad", "good"];
const word = (n) =>
  `w${Math.imul(n + 1, 0x9e3779b1)
    .toString(36)
    .slice(-5)}`;
const cueOf = (label, n) => word(1000 + 2 * n + label);
const filler = (n) => [7, 11, 13, 17].map((step) => word((n * step) % (6 * step + 1))).join(" ");
const textOf = (n, cues) => `${filler(n)} ${cueOf(n % 2, (n >> 1) % cues)}`;
const lines = (from, count, line) => Array.from({ length: count }, (_, n) => line(from + n));
const table = (from, count, cues) => [
  "text,label",
  ...lines(from, count, (n) => `${textOf(n, cues)},${CLASSES[n % 2]}`),
];
const input = (name, rows, role) => ({ name, role, bytes: new TextEncoder().encode(rows.join("\n")) });
const fileOf = (texts) => new File([["text", ...texts].join("\n")], "more.csv");

const own = input("own.csv", table(0, 120, 10));
const { dataset } = await openData([own, input("held.csv", table(200, 160, 40), "test")]);
const train = (data, more) => trainOn(lab, data, { seed: 3, ...more });
const plain = await train(dataset);
const plainClassifier = await lab.classifier(plain.model);
const goodCues = new Set(lines(0, 40, (n) => cueOf(1, n)));
const oracleFunctions = {
  classes: CLASSES,
  predict: (texts) =>
    Float32Array.from(texts.flatMap((text) => (text.split(" ").some((each) => goodCues.has(each)) ? [0, 1] : [1, 0]))),
  read: (text) => ({ tokens: [], known: text.includes("gibberish") ? 0 : 1, unreadFrom: null }),
};
const oracle = createStubClassifier(oracleFunctions);
const fresh = lines(400, 400, (n) => textOf(n, 40));

async function run(texts, { teacher, control = new RunControl(), onProgress = () => {}, ...more } = {}) {
  const job = {
    teacher: { classifier: oracle, report: plain.report, bytes: 1, split: plain.split, ...teacher },
    dataset,
    unlabelled: await openTexts(fileOf(texts), {}),
    mostTexts: 5000,
    linkBudget: 8000,
    ...more,
  };
  return distil(lab, job, control, onProgress);
}

const SECRET = "alpha bravo charlie delta echo foxtrot";
const held = [...plain.split.test, ...plain.split.validation].map((row) => dataset.texts[row]);
const copies = [
  ...held,
  ...held.map((text) => `RT @someone: ${text.toUpperCase()}!`),
  ...held.map((text) => `${text} zulu`),
];
const student = await run([...fresh, ...copies, SECRET, SECRET, `${SECRET} golf`, "gibberish"]);
const { figures } = student.report.distilled;

describe("a student", () => {
  test("learns what only its teacher knew, and is tested on the same rows", () => {
    expect(student.test.rows).toEqual(plain.test.rows);
    expect(figures.alone.macroF1).toEqual(plain.report.evaluation.macroF1);
    expect(figures.alone.macroF1.value).toBeLessThan(0.8);
    expect(figures.student.macroF1.value).toBeGreaterThan(0.95);
    expect(figures.link.macroF1.value).toBeGreaterThan(0.95);
    expect(figures.aloneLink.macroF1.value).toBeLessThan(0.8);
    expect(figures.gain.real).toBe(true);
  });

  test("never meets a held-out text or its near copy, and spells out no repeated text", () => {
    expect(student.taught.texts.filter((text) => !fresh.includes(text))).toEqual([expect.stringContaining(SECRET)]);
    const vocabulary = vocabularyOf(student.model.state);
    expect(vocabulary).not.toContain("zulu");
    expect(vocabulary).not.toContain("bravo");
    expect(student.report.training.notices.join(" ")).toContain("1 unlabelled text that the teacher could not judge");
  });

  test("keeps its record in its file and its link", async () => {
    const texts = student.taught.texts.length;
    const { report } = openModel(saveModel(student.model, student.report));
    expect(report.distilled).toEqual({ teacher: "Linear baseline", texts, figures });
    expect(report.rows.train).toBe(plain.report.rows.train + texts);
    expect(student.linkFragment.length).toBeLessThanOrEqual(8000);
    const linked = openModel(await linkedModelFile(student.linkFragment));
    expect(linked.report.distilled).toEqual({ teacher: "Linear baseline", texts });
    expect(vocabularyOf(linked.model.state)).not.toContain("bravo");
  });

  async function benchWith(evidence) {
    const bench = new Workbench(lab.platform);
    bench.lab = async () => lab;
    bench.adopt(await SessionModel.fromFile(lab, await modelFileOf(student), evidence));
    return bench;
  }

  test("is shared as the very link that was measured", async () => {
    const share = new SharePart(await benchWith({ ...student, dataset }));
    const link = await share.link({ title: "", trends: null, withTexts: false }, 8000);
    expect(link.fragment).toBe(student.linkFragment);
  });

  test("counts model-labelled texts as trained on, and their labels as predictions", async () => {
    const { texts } = student.taught;
    const use = new UsePart(await benchWith({ ...student, dataset }));
    const scored = await use.score(fileOf(texts), { read: {} });
    expect(scored.trainedOn).toBe(texts.length);
    expect((await use.analyse(scored.guesses)).report.notes.join(" ")).not.toContain("True labels");
    const keys = (report) => report.baseline.overlapSketch.length;
    expect(keys(student.report)).toBe(Math.floor((120 + texts.length) / 50));
  });
});

test("a test text inside several longer texts takes them all out", () => {
  const long = (from, count) => lines(from, count, word).join(" ");
  const data = { texts: [long(0, 12), long(20, 12)] };
  const around = [100, 200, 300].map((from) => `${long(from, 30)} ${data.texts[0]}`);
  const split = { test: [0], validation: [], train: [1] };
  const sifted = finish(siftUnlabelled([...around, data.texts[1], long(400, 12)], data, split));
  expect(sifted).toEqual({ texts: [long(400, 12)], heldOut: 3, repeats: 1 });
});

describe.each([
  ["group", { groupColumn: "key" }, (n) => `author${n % 30}`],
  ["date", { splitByDate: true, dateColumn: "key" }, (n) => `2024-03-${String(1 + (n % 30)).padStart(2, "0")}`],
])("with a split by %s", (_, options, getKey) => {
  test("unlabelled texts of the held-out keys are left out, and a file without the column is refused", async () => {
    const rows = ["text,label,key", ...lines(0, 120, (n) => `${textOf(n, 10)},${CLASSES[n % 2]},${getKey(n >> 1)}`)];
    const { dataset: keyed } = await openData([input("keyed.csv", rows)], options);
    const { report, split } = await train(keyed);
    const job = { teacher: { report, split }, dataset: keyed };
    const texts = lines(0, 30, (n) => `${word(5000 + n)} ${word(6000 + n)}`);
    const file = new File([["Key,text", ...texts.map((text, n) => `${getKey(n)},${text}`)].join("\n")], "more.csv");
    const student = await run([], { ...job, unlabelled: await openTexts(file, { textColumns: ["text"] }) });
    const trainedKeys = new Set(Array.from(split.train, (row) => getKey(row >> 1)));
    const expected = texts.filter((_, n) => trainedKeys.has(getKey(n)));
    expect(expected.length).toBeLessThan(25);
    expect(student.taught.texts.toSorted()).toEqual(expected.toSorted());
    await expect(run(texts, job)).rejects.toThrow("more.csv has no such column");
  });
});

test("a teacher from a file has its split made again, or is refused", async () => {
  const few = fresh.slice(0, 20);
  const { dataset: whole } = await openData([own]);
  const { report, model, test: tested } = await train(whole, { testShare: 0.3 });
  const teacher = { classifier: await lab.classifier(model), report, split: undefined, testShare: 0.3 };
  expect((await run(few, { teacher, dataset: whole })).test.rows).toEqual(tested.rows);
  await expect(run(few, { teacher })).rejects.toThrow("not the data that the teacher was tested on");
  for (const change of [{ testShare: 0.2 }, { report: { ...report, seed: 4 } }]) {
    await expect(run(few, { teacher: { ...teacher, ...change }, dataset: whole })).rejects.toThrow("in another way");
  }
  await expect(run(few, { teacher: { report: student.report } })).rejects.toThrow("itself a student");
  await expect(run(held)).rejects.toThrow(InputError);
});

test("an earlier version's teacher gives an untested student, unless it cannot have trained on the test rows", async () => {
  const { dataset: whole } = await openData([own]);
  const { report } = await train(whole, { testShare: 0.3 });
  const earlier = { ...report, labVersion: "0.2.0" };
  const few = fresh.slice(0, 40);
  const untested = await run(few, { teacher: { report: earlier, split: undefined }, dataset: whole });
  for (const bytes of [saveModel(untested.model, untested.report), await linkedModelFile(untested.linkFragment)]) {
    const stored = openModel(bytes).report;
    expect([stored.rows.test, stored.distilled.figures]).toEqual([0, undefined]);
  }
  expect(untested.report.rows.train + untested.report.rows.validation).toBe(120 + untested.taught.texts.length);
  expect(untested.report.training.notices.at(-1)).toContain("no test score");

  const pretrained = { ...earlier, rows: { ...report.rows, train: 0 } };
  const rescored = await run(few, { teacher: { report: pretrained, split: undefined }, dataset: whole });
  expect([rescored.report.rows.test, rescored.report.distilled.figures.teacher.accuracy.value]).toEqual([24, 1]);

  const withTestFile = { ...plain.report, labVersion: "0.2.0", baseline: undefined };
  expect((await run(few, { teacher: { report: withTestFile, split: undefined } })).test.rows).toEqual(plain.test.rows);
});

test("a ready-made teacher's classes are matched by name, and the rows beside its test rows are split", async () => {
  const predict = (texts) => oracleFunctions.predict(texts).map((probability) => 1 - probability);
  const none = new Int32Array();
  const teacher = {
    classifier: createStubClassifier({ ...oracleFunctions, classes: ["GOOD", "BAD"], predict }),
    split: { ...plain.split, train: none, validation: none },
  };
  const made = await run(fresh, { teacher, mostTexts: 300 });
  expect(made.split).toEqual(plain.split);
  expect(made.taught.texts.length).toBeLessThanOrEqual(300);
  expect(made.report.evaluation.macroF1.value).toBeGreaterThan(0.9);
});

test("Stop keeps the texts labelled so far, and at any other time leaves no student", async () => {
  const stopping = (isDue) => {
    const control = new RunControl();
    const onProgress = (progress) => isDue(progress) && control.stop();
    return run(fresh, { teacher: { classifier: plainClassifier }, control, onProgress });
  };
  const { taught, report } = await stopping(({ labelled }) => labelled?.done >= 5);
  expect(taught.texts.length).toBeLessThan(50);
  expect(report.training.endedBy).not.toBe("user");
  await expect(stopping(({ phase }) => phase.startsWith("Training"))).rejects.toThrow(StoppedEarly);
});
