import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { indices, seededRandom, shuffle } from "../data/random";
import { assignFolds } from "../models/auto/stack";
import { openModel, saveModel } from "./model-file";
import { RunControl } from "./run";
import { openSample, startLab } from "./testing/lab";
import { learningJob } from "./train";

const lab = startLab();
const whole = await openSample();
const datasetOf = (texts, labels, classes = whole.classes) => ({
  texts,
  labels: Int32Array.from(labels),
  classes,
  unseenClasses: [],
  roles: new Uint8Array(texts.length),
});
const sample = datasetOf(whole.texts.slice(0, 700), whole.labels.slice(0, 700));
const small = { epochs: 2, units: 8 };

async function train({ dataset = sample, model = "auto", settings = small, on = () => {}, using = lab } = {}) {
  const control = new RunControl();
  const events = [];
  const run = await using.train(dataset, { model, settings, seed: 1, backend: "cpu" }, control, (event) => {
    events.push(event);
    on(event, control);
  });
  const names = run.report.training.members?.map(({ name }) => name);
  return { ...run, events, names, ...run.report.training };
}

const isPhase = (event, words) => event.type === "phase" && event.message.includes(words);
const isNetworkPoint = (event) => event.progress?.point.member === "BiLSTM";
const isNetworkCheck = (event) => isNetworkPoint(event) && event.progress.point.validationLoss !== undefined;
/** Makes it seem that an hour has just passed. */
function passTime(control) {
  const now = control.now.bind(control);
  control.now = () => now() + 3_600_000;
}

const linear = await train({ model: "linear", settings: {} });

test("the linear result comes first, each point names its member, and the saved report says the same", async () => {
  const { model, report, events, curve, names, notices } = await train();
  const interim = events.findIndex(({ type }) => type === "interim");
  expect(events[interim]).toEqual({ type: "interim", model: "linear", evaluation: linear.report.evaluation });
  expect(events.findIndex(isNetworkPoint)).toBeGreaterThan(interim);
  expect(curve).toEqual(events.filter(({ type }) => type === "progress").map(({ progress }) => progress.point));
  expect([...new Set(curve.map(({ member }) => member))]).toEqual(names);
  expect([names, notices]).toEqual([["Linear baseline", "BiLSTM"], []]);
  expect(openModel(saveModel(model, report)).report).toEqual(report);
});

test("changing the test rows changes nothing in the model", async () => {
  const roles = Uint8Array.from(sample.texts, (_, row) => (row % 3 === 0 ? 2 : 0));
  const texts = sample.texts.map((text, row) => (roles[row] ? `UNSEEN${row} words!!!` : text));
  const labels = sample.labels.map((label, row) => (roles[row] ? 1 - label : label));
  const { model, names } = await train({ dataset: { ...sample, roles } });
  expect(names).toHaveLength(2);
  expect((await train({ dataset: { ...sample, roles, texts, labels } })).model).toEqual(model);
});

test("the refit learns a word that only validation rows give a meaning to", async () => {
  const roles = Uint8Array.from(sample.texts, (_, row) => [1, 2, 0, 0][row % 4]);
  const saying = async (label) => {
    const marked = (row) => (roles[row] === 1 ? sample.labels[row] === label : row % 20 === 2);
    const texts = sample.texts.map((text, row) => (marked(row) ? `${text} zebra` : text));
    const { model } = await train({ dataset: { ...sample, texts, roles }, settings: { network: false } });
    return (await (await lab.classifier(model)).predict(["zebra"]))[label];
  };
  expect(Math.min(await saying(0), await saying(1))).toBeGreaterThan(0.7);
});

test("Stop during stacking keeps the linear model just as it was", async () => {
  const run = await train({ on: (event, control) => isPhase(event, "Stacking, 33%") && control.stop() });
  expect([run.endedBy, run.names, run.notices]).toEqual(["user", ["Linear baseline"], []]);
  expect(run.test.probabilities).toEqual(linear.test.probabilities);
  expect(run.events.some((event) => isPhase(event, "50%"))).toBe(false);
});

test.each([
  ["before the network's first validation drops it", isNetworkPoint, 1],
  ["after it keeps it", isNetworkCheck, 2],
])("Stop %s", async (_, isTime, kept) => {
  const tensors = tf.engine().state.numTensors;
  const { endedBy, names, events } = await train({ on: (event, control) => isTime(event) && control.stop() });
  expect([endedBy, names.length, events.filter(isTime).length]).toEqual(["user", kept, 1]);
  expect(tf.engine().state.numTensors).toBe(tensors);
});

test("a budget that is spent at once still gives the linear member a whole epoch", async () => {
  const run = await train({ on: (event, control) => event.type === "backend" && passTime(control) });
  expect([run.endedBy, run.names, run.curve.at(-1).epoch]).toEqual(["budget", ["Linear baseline"], 1]);
});

test("a budget that runs out in the network keeps it, and says so in the events and the report", async () => {
  const run = await train({ on: (event, control) => isNetworkCheck(event) && passTime(control) });
  expect([run.endedBy, run.names.length]).toEqual(["budget", 2]);
  expect(run.notices).toEqual([expect.stringMatching(/BiLSTM ended early.*budget of 300 s/)]);
  expect(run.events).toContainEqual({ type: "notice", message: run.notices[0] });
});

test("time spent on the test rows is not taken from the budget", async () => {
  const run = await train({ on: (event, control) => event.type === "interim" && passTime(control) });
  expect([run.endedBy, run.notices]).toEqual(["epochs", []]);
});

test("without word vectors the user gets the linear member, and is told why", async () => {
  const offline = Object.assign(Object.create(lab), { wordVectors: () => Promise.reject(new Error("No network.")) });
  const { names, notices, test: held } = await train({ using: offline });
  expect([names, notices]).toEqual([["Linear baseline"], [expect.stringMatching(/BiLSTM was left out.*No network/)]]);
  expect(held.probabilities).toEqual((await train({ settings: { network: false } })).test.probabilities);
});

/** Each class has two Chinese characters of its own, and a text has one of them among eight that mean nothing. */
function chinese(rows, classes) {
  const random = seededRandom(1, "texts");
  const character = (from, count) => String.fromCodePoint(0x4e00 + from + Math.floor(random() * count));
  const labels = Array.from({ length: rows }, (_, row) => row % classes);
  const texts = labels.map((label) =>
    [character(1000 + 2 * label, 2), ...Array.from({ length: 8 }, () => character(0, 40))].join(" "),
  );
  return datasetOf(
    texts,
    labels,
    Array.from({ length: classes }, (_, label) => `class ${label}`),
  );
}

test.each([
  [24, 2],
  [500, 3],
  [1200, 200],
])("%i rows that GloVe does not cover, in %i classes, score no worse than with linear", async (rows, classes) => {
  const { report, events } = await train({ dataset: chinese(rows, classes) });
  const { evaluation } = events.find(({ type }) => type === "interim");
  expect(report.evaluation.macroF1.value).toBeGreaterThanOrEqual(evaluation.macroF1.value);
});

test("a state that names a member its settings lack is refused", async () => {
  const { model } = await train({ settings: { network: false, stacking: false } });
  const state = { ...model.state, terms: { ...model.state.terms, members: ["linear", "bilstm"] } };
  await expect(lab.classifier({ ...model, state })).rejects.toThrow(/do not fit/);
});

test("stacking's folds keep each of the user's groups together", async () => {
  const data = chinese(200, 2);
  const getGroup = (row) => row - (row % 10);
  const dataset = { ...data, groups: data.labels.map((_, row) => getGroup(row)) };
  const split = { train: shuffle(indices(200), seededRandom(1, "order")), validation: new Int32Array() };
  const job = learningJob(lab, dataset, split, { settings: { classBalance: 0 }, seed: 1, control: new RunControl() });
  const folds = await assignFolds(job.train, job.breathe);
  expect(new Set(folds).size).toBe(4);
  expect(new Set(Array.from(split.train, (row, i) => `${getGroup(row)} ${folds[i]}`)).size).toBe(20);
});
