import { describe, expect, test } from "vitest";
import { splitDataset } from "../../data/split";
import { InputError } from "../inspect";
import { RunControl } from "../run";
import { openSample, sliceOf, startLab, trainOn } from "../testing/lab";
import { comparisonTable, crossDomain, KeptRuns, plannedRows, planToJson, runComparison } from ".";
import { chooseEntries } from "./entries";
import { planFromJson, replayWarnings } from "./plan";

const lab = startLab();
const sample = await openSample();
const slice = (from, to) => sliceOf(sample, from, to);
const dataset = slice(0, 400);

const linear = { model: "linear" };
const weak = { model: "linear", settings: { topFeatures: 1 }, label: "Weak" };
const compare = (plan, { on = dataset, trainer = lab, ...job } = {}) =>
  runComparison(trainer, on, plan, { control: new RunControl(), onEvent: () => {}, ...job });
const train = (request) => trainOn(lab, dataset, request);

/** Trains as the lab does, after showing each request to `watch`. */
const watched = (watch) => ({
  train: (data, request, ...rest) => {
    watch(request);
    return lab.train(data, request, ...rest);
  },
});

describe("a leaderboard", () => {
  test("ranks on one split, calls a clear gap real, goes on past a failure, and holds no text", async () => {
    const kept = new KeptRuns();
    const trainer = watched(({ settings }) => {
      if (settings.epochs === 13) throw new InputError("Unlucky.");
    });
    const entries = [weak, { ...linear, settings: { epochs: 13 }, label: "Failing" }, linear, linear];
    const board = await compare(
      { kind: "leaderboard", entries },
      { trainer, onRun: (row, run) => kept.keep(row, run) },
    );
    expect(board).toMatchObject({ status: "finished", reference: 2 });
    expect(board.rows.map(({ id, gap, error }) => [id, gap?.short ?? error])).toEqual([
      [2, undefined],
      [3, "the same"],
      [0, "really worse"],
      [1, "Unlucky."],
    ]);
    expect(new Set(board.rows.map(({ label }) => label)).size).toBe(4);
    expect(comparisonTable(board).rows.map((cells) => cells.at(-1))).toContain("failed: Unlucky.");

    const [alone, adopted] = [await train(), await kept.open(2)];
    expect(board.rows[0].result.reports[0].evaluation).toEqual(alone.report.evaluation);
    expect([adopted.model, adopted.test]).toEqual([alone.model, alone.test]);
    const json = JSON.stringify(board);
    expect(dataset.texts.filter((text) => json.includes(text))).toEqual([]);
  });

  test("waits out a pause, and Stop keeps the finished rows but not a half-trained one", async () => {
    const control = new RunControl();
    const seen = [];
    const onEvent = (event) => {
      if (event.type !== "run" || event.event.type !== "progress") return;
      if (event.row === 1) control.stop();
      if (seen.push("step") > 1) return;
      control.pause();
      setTimeout(() => seen.push("resumed") && control.resume(), 50);
    };
    const board = await compare({ kind: "leaderboard", entries: [weak, linear, linear] }, { control, onEvent });
    expect(seen.slice(0, 3)).toEqual(["step", "resumed", "step"]);
    expect(board.status).toBe("stopped");
    expect(board.rows.map(({ status, result }) => [status, Boolean(result)])).toEqual([
      ["done", true],
      ["stopped", false],
      ["stopped", false],
    ]);
  });

  test.each(["seeds", "folds"])("over %s gives means and spreads, which its settings replay", async (over) => {
    const plan = { kind: "leaderboard", entries: [linear], seed: 7, repeats: { over, count: 2 } };
    const first = await compare(plan);
    const { scores, reports } = first.rows[0].result;
    const [a, b] = reports.map(({ evaluation }) => evaluation.macroF1.value);
    expect(a).not.toBe(b);
    expect(scores.macroF1.value).toBeCloseTo((a + b) / 2, 12);
    expect(scores.macroF1.spread).toBeCloseTo(Math.abs(a - b) / Math.SQRT2, 12);

    const saved = planFromJson(planToJson(first.plan));
    expect((await compare(saved)).rows[0].result.scores).toEqual(scores);
    expect(await replayWarnings(saved, dataset)).toEqual([]);
    expect(await replayWarnings(saved, slice(1, 400))).toEqual([expect.stringContaining("data differs")]);
  });
});

test("an ablation changes one setting a row: text stages either way, other parts only off", () => {
  const changesOf = (settings) => {
    const [full, ...rows] = plannedRows({ kind: "ablation", entry: { ...linear, settings } });
    for (const { settings, change } of rows) {
      expect(Object.keys(settings).filter((key) => settings[key] !== full.settings[key])).toEqual([change.setting]);
    }
    return Object.fromEntries(rows.map(({ change }) => [change.setting, change.value]));
  };
  expect(changesOf({})).toMatchObject({ lowerCase: false, stem: true, urls: "keep" });
  expect(changesOf({})).not.toHaveProperty("topFeatures");
  expect(changesOf({ topFeatures: 50, stem: true, urls: "keep" })).toMatchObject({
    topFeatures: 0,
    stem: false,
    urls: "placeholder",
  });
});

test("a sweep chooses without the test rows, and tests only its choice", async () => {
  const tested = new Set(splitDataset(dataset, { seed: 1 }).test);
  const sawTestRows = [];
  const trainer = watched(({ split }) => {
    sawTestRows.push([...split.train, ...split.validation, ...split.test].some((row) => tested.has(row)));
  });
  const { rows } = await compare(
    { kind: "sweep", entry: linear, setting: "topFeatures", values: [1, 5000] },
    { trainer },
  );
  expect(sawTestRows).toEqual([false, false, true]);
  expect(rows.map(({ scoredOn }) => scoredOn)).toEqual(["validation", "validation", "test"]);
  expect(rows[2].change).toEqual({ setting: "topFeatures", value: 5000 });
  expect(rows[2].result.reports[0].evaluation).toEqual(
    (await train({ settings: { topFeatures: 5000 } })).report.evaluation,
  );
});

test("a learning curve says that more labels help where they do, and not where the task is learnt", async () => {
  const plan = { kind: "learning-curve", entry: linear, shares: [0.02] };
  const rising = await compare(plan, { on: slice(0, 700) });
  expect(rising.rows.map(({ result }) => result.reports[0].rows.train)).toEqual([
    10,
    splitDataset(slice(0, 700), { seed: 1 }).train.length,
  ]);
  expect(rising.conclusion).toMatch(/^More labels would probably help/);
  const texts = dataset.texts.map((text, row) => `${["awful ", "splendid "][dataset.labels[row]].repeat(9)}${text}`);
  const flat = (testShare) => compare({ ...plan, shares: [0.5], testShare }, { on: { ...dataset, texts } });
  expect((await flat(0.5)).conclusion).toMatch(/would help little/);
  expect((await flat(0.1)).conclusion).toMatch(/^It is unclear.*luck alone/);
  const blank = { ...dataset, texts: dataset.texts.map((_, row) => String.fromCodePoint(0x4e00 + row)) };
  const guessing = await compare({ ...plan, shares: [0.5] }, { on: blank });
  expect(guessing.conclusion).toMatch(/^It is unclear.*commonest answer/);
});

test.each([
  [{ kind: "leaderboard", entries: [] }, /^The list of models must have at least 1 item\.$/],
  [{ kind: "ablation", entry: linear, repeats: { over: "seeds", count: 50 } }, /seeds or folds must be at most 20/],
  [{ kind: "sweep", entry: linear, setting: "cost", values: [1, "high"] }, /cannot be "high": it must be a number/],
  [{ kind: "leaderboard", entries: [{ model: "gpt" }] }, /no model "gpt"/],
  [{ kind: "ablation", entry: linear, sed: 2 }, /sed/],
  [{ kind: "sweep", entry: linear, setting: "colour", values: [1, 2] }, /no setting "colour"/],
  [{ kind: "sweep", entry: linear, setting: "classBalance", values: [1, 2] }, /classBalance cannot be 2/],
])("a bad plan is refused before any training", async (plan, words) => {
  await expect(compare(plan, { trainer: null })).rejects.toThrow(words);
});

test("a change goes to the models that have the setting, and a preset's text pipeline to any that has one", () => {
  const preset = { model: "mlp", settings: { stem: true, epochs: 2 }, comparedWith: [], encoders: [] };
  expect(
    chooseEntries({ models: ["linear", "mlp", "minilm"], preset, changes: { cost: 2 }, ownVectors: false }),
  ).toEqual([
    { model: "linear", settings: { stem: true, cost: 2 } },
    { model: "mlp", settings: { stem: true, epochs: 2 } },
    { model: "minilm", settings: {} },
  ]);
});

test("cross-domain matches classes by name, and counts unseen classes and shared texts", async () => {
  const { model, report } = await train();
  const classifier = await lab.classifier(model);
  const score = (other, trainedOn?) => crossDomain(classifier, report, other, { breathe: async () => {}, trainedOn });
  const other = slice(2000, 2200);
  const plain = await score(other);
  const turned = await score({
    ...other,
    classes: ["POSITIVE", "Negative"],
    labels: other.labels.map((label) => 1 - label),
  });
  expect(turned.scores).toEqual(plain.scores);
  expect(plain.overlap).toBeNull();

  const texts = other.texts.map((text, row) => (row < 3 ? dataset.texts[row].toUpperCase() : text));
  const renamed = await score({ ...other, texts, classes: ["negative", "mixed"] }, dataset);
  expect(renamed).toMatchObject({ unseenClasses: ["mixed"], absentClasses: ["positive"], overlap: 3 });
  expect(renamed.evaluation.perClass[2]).toMatchObject({
    f1: 0,
    support: other.labels.slice(3).filter(Boolean).length,
  });
  await expect(score({ ...other, classes: ["0", "4"] })).rejects.toThrow(/rename its labels/);
  classifier.dispose();
});
