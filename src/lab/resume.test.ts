import * as tf from "@tensorflow/tfjs-core";
import { assert, describe, expect, onTestFinished, test, vi } from "vitest";
import { Optimiser } from "../models/network/optimiser";
import { tinyFiles } from "../models/pretrained/testing/tiny-checkpoint";
import { KernelThread } from "../ops/cpu/threads";
import { listModels } from "./catalog";
import { RunControl } from "./run";
import { openSample, sliceOf, startLab, trainOn } from "./testing/lab";

const lab = startLab({ maxThreads: 2, shelf: { find: async () => tinyFiles() } });
const whole = await openSample();
const firstRows = (rows) => ({
  ...sliceOf(whole, 0, rows),
  // One label in three is wrong, so that the validation loss soon stalls.
  labels: whole.labels.slice(0, rows).map((label, row) => (row % 3 === 0 ? 1 - label : label)),
});
const sample = firstRows(300);

/** Tiny, and quick to overfit, so that the rate is halved and the best weights lie behind. */
const SMALL = {
  epochs: 5,
  classBalance: 0,
  patience: 3,
  learningRate: 0.05,
  batchSize: 32,
  wordVectors: "random",
  embeddingWidth: 8,
  units: 4,
  denseUnits: 8,
  firstUnits: 8,
  filters: 4,
  heads: 2,
  headWidth: 4,
  feedForward: 8,
  trees: 10,
  maxTokens: 16,
};

function smallSettings(model) {
  const { defaults } = listModels().find(({ id }) => id === model);
  const isNetwork = "batchSize" in defaults;
  const wanted = isNetwork ? SMALL : { trees: SMALL.trees };
  return Object.fromEntries(Object.entries(wanted).filter(([key]) => key in defaults));
}

async function train(model, { dataset = sample, control = new RunControl(), on = () => {}, ...changes } = {}) {
  const request = { model, settings: smallSettings(model), seed: 6, backend: "cpu", threads: 1, ...changes };
  const events = [];
  const savepoints = [];
  const onEvent = (event) => on(events[events.push(event) - 1], control);
  const run = await lab.train(dataset, request, control, onEvent, (savepoint) => savepoints.push(savepoint));
  return { ...run, events, savepoints, ...run.report.training };
}

/** All of a run that the clock has no part in. Which training points the curve has depends on speed. */
function outcome({ model, test: held, report, curve, bestEpoch, endedBy, members, notices }) {
  const checks = curve.filter((point) => point.validationLoss !== undefined).map(({ loss, accuracy, ...rest }) => rest);
  const bytes = Object.entries(model.state.arrays).map(([name, { buffer, byteOffset, byteLength }]) => [
    name,
    Buffer.from(buffer, byteOffset, byteLength).toString("base64"),
  ]);
  const { evaluation, parameters, dataHash } = report;
  const summary = { checks, bestEpoch, endedBy, members, notices, evaluation, parameters, dataHash };
  return { ...summary, bytes, temperature: model.temperature, probabilities: held.probabilities.join() };
}

const pointsOf = ({ events }) => events.flatMap((event) => event.progress?.point ?? []);

const encoder = listModels().find(({ id }) => id === "minilm");

describe.each([...listModels(), { ...encoder, mode: "top" }, { ...encoder, mode: "frozen" }])("$id (%#)", (card) => {
  const { id, defaults, mode } = card;
  const dataset = "checkpoint" in defaults && id !== "auto" ? firstRows(40) : sample;
  const settings = { ...smallSettings(id), ...(mode && { mode, topLayers: 1 }) };

  test("resumes to the same bits, on another number of threads", async () => {
    const unbroken = await train(id, { dataset, settings });
    const epochs = unbroken.savepoints.flatMap(({ fit }) => fit?.epochs ?? []);
    if ("batchSize" in defaults && mode !== "frozen") expect(epochs.slice(0, 3)).toEqual([1, 2, 3]);
    for (const [i, savepoint] of unbroken.savepoints.entries()) {
      // A blend's savepoints are of several kinds. Of another model's, the last holds the most.
      if (!savepoint.blend && i < unbroken.savepoints.length - 1) continue;
      const resumed = await train(id, { dataset, settings, resumeFrom: structuredClone(savepoint), threads: 2 });
      expect(outcome(resumed)).toEqual(outcome(unbroken));
      expect(resumed.savepoints).toHaveLength(unbroken.savepoints.length - i - 1);
      if (savepoint.fit) expect(pointsOf(resumed)[0].epoch).toBeGreaterThan(savepoint.fit.epochs);
    }
  });
});

const gru = await train("gru");
const [, afterOne, afterTwo] = gru.savepoints;

test("those savepoints hold a halved rate, and best weights from an earlier epoch", () => {
  const { epochs, learner, schedule } = gru.savepoints.at(-1).fit;
  expect(learner.numbers.rate).toBeLessThan(SMALL.learningRate);
  expect(schedule.bestEpoch).toBeLessThanOrEqual(epochs - 1);
});

test("the finished model scores on the validation rows what its best epoch scored", async () => {
  const { model, split, curve, bestEpoch } = gru;
  const classifier = await lab.classifier({ ...model, temperature: 1 });
  const probabilities = await classifier.predict(Array.from(split.validation, (row) => sample.texts[row]));
  classifier.dispose();
  const losses = Array.from(split.validation, (row, i) => -Math.log(probabilities[2 * i + sample.labels[row]]));
  const meanLoss = losses.reduce((sum, loss) => sum + loss) / losses.length;
  expect(meanLoss).toBeCloseTo(curve.find(({ epoch }) => epoch === bestEpoch).validationLoss, 4);
  expect(meanLoss).not.toBeCloseTo(curve.at(-1).validationLoss, 2);
});

test("a resumed run shows the curve so far, counts its earlier time, and leaves the savepoint as it was", async () => {
  const savepoint = { ...afterTwo, seconds: 1000 };
  const copy = structuredClone(savepoint);
  const { events, report, curve } = await train("gru", { resumeFrom: savepoint });
  const shown = events.find(({ type }) => type === "curve").curve;
  expect(shown.at(-1).epoch).toBe(2);
  expect([...shown, ...pointsOf({ events })]).toEqual(curve);
  expect(report.seconds).toBeGreaterThan(1000);
  expect(savepoint).toEqual(copy);
});

test("nothing is copied for a run on the CPU that nobody saves", async () => {
  const save = vi.spyOn(Optimiser.prototype, "save");
  onTestFinished(() => save.mockRestore());
  const run = await trainOn(lab, sample, { model: "gru", settings: smallSettings("gru"), seed: 6, threads: 1 });
  expect(save).not.toHaveBeenCalled();
  expect(run.model).toEqual(gru.model);
});

test.each([
  ["other data", { dataset: { ...sample, texts: sample.texts.with(7, "changed") } }],
  ["other settings", { settings: { ...smallSettings("gru"), dropout: 0.1 } }],
  ["other settings", { seed: 4 }],
  ["other settings", { testShare: 0.3 }],
  ["other settings", { model: "lstm" }],
  ["another version", { resumeFrom: { ...afterOne, origin: { ...afterOne.origin, labVersion: "0.0.0" } } }],
])("a savepoint from %s is refused (%#)", async (cause, changes) => {
  await expect(train("gru", { resumeFrom: afterOne, ...changes })).rejects.toThrow(`saved with ${cause}`);
});

test("Stop while the model is being rebuilt keeps the savepoint's best weights", async () => {
  const tensors = tf.engine().state.numTensors;
  const on = (event, control) => event.type === "backend" && control.stop();
  const { model, endedBy } = await train("gru", { resumeFrom: afterTwo, on });
  expect(endedBy).toBe("user");
  expect(model.state).toEqual(afterTwo.fit.best.state);
  expect(tf.engine().state.numTensors).toBe(tensors);
});

test("a run whose graphics card is gone goes on on the CPU, and says so", async () => {
  vi.spyOn(lab.platform, "loadGpu").mockResolvedValueOnce(undefined);
  const fit = { ...afterTwo.fit, backend: { name: "webgpu", detail: "a card", reason: "It was faster." } };
  const resumed = await train("gru", { resumeFrom: { ...afterTwo, fit } });
  expect(resumed.report.backend.name).toBe("cpu");
  expect(resumed.notices).toEqual(["WebGPU cannot be used now, so training went on on the CPU."]);
  expect(resumed.model).toEqual(gru.model);
});

describe("when a kernel fails on several threads", () => {
  function failNextKernel() {
    const spy = vi.spyOn(KernelThread.prototype, "runQueuedJobs").mockImplementationOnce(() => assert.fail());
    onTestFinished(() => spy.mockRestore());
    return spy;
  }

  test("the run goes on on one thread, to the same model", async () => {
    let failed = false;
    const on = (event) => {
      if (failed || !(event.progress?.point.epoch > 2)) return;
      failed = true;
      failNextKernel();
    };
    const { model, notices, report } = await train("gru", { threads: 2, on });
    expect(notices).toEqual([expect.stringMatching(/helper thread.*on one thread from the end of epoch 2/)]);
    expect([model, report.backend.detail]).toEqual([gru.model, expect.stringMatching(/^1 thread/)]);
  });

  test("an open model gives the same answers", async () => {
    const tensors = tf.engine().state.numTensors;
    const classifier = await lab.classifier(gru.model, { threads: 2 });
    const before = await classifier.predict(sample.texts);
    const spy = failNextKernel();
    expect(await classifier.predict(sample.texts)).toEqual(before);
    expect(spy.mock.results[0].type).toBe("throw");
    classifier.dispose();
    await vi.waitFor(() => expect(tf.engine().state.numTensors).toBe(tensors));
  });
});

const unbrokenAuto = await train("auto");
const inNetwork = unbrokenAuto.savepoints.find(({ fit }) => fit?.epochs === 1);

describe("a blend", () => {
  const having = (secondsLeft) => ({ ...inNetwork, blend: { ...inNetwork.blend, seconds: 300 - secondsLeft } });
  /** Makes it seem that a minute passes at the first event that `matches`. */
  function minuteAt(matches) {
    let passed = false;
    return (event, control) => {
      if (passed || !matches(event)) return;
      passed = true;
      const now = control.now.bind(control);
      control.now = () => now() + 60_000;
    };
  }

  test("does not train a finished member again", async () => {
    const resumed = await train("auto", { resumeFrom: inNetwork });
    expect(new Set(pointsOf(resumed).map(({ member }) => member))).toEqual(new Set(["BiLSTM"]));
    expect(resumed.events.filter(({ message }) => message?.includes("Stacking"))).toEqual([]);
    const { curve } = resumed.events.findLast(({ type }) => type === "curve");
    expect([...curve, ...pointsOf(resumed)]).toEqual(resumed.curve);
  });

  test("shows the same first result after resuming from any savepoint", async () => {
    const getInterim = ({ events }) => events.find(({ type }) => type === "interim");
    const on = (event, control) => event.type === "interim" && control.stop();
    expect(getInterim(unbrokenAuto).model).toBe("linear");
    for (const resumeFrom of unbrokenAuto.savepoints.slice(1, 4)) {
      expect(getInterim(await train("auto", { resumeFrom, on }))).toEqual(getInterim(unbrokenAuto));
    }
  });

  test("has only the rest of its time budget", async () => {
    const on = minuteAt(({ type }) => type === "progress");
    expect((await train("auto", { resumeFrom: having(50), on })).endedBy).toBe("budget");
  });

  test("pays nothing from its budget for rebuilding a member", async () => {
    const on = minuteAt(({ type }) => type === "backend");
    expect((await train("auto", { resumeFrom: having(50), on })).notices).toEqual([]);
  });

  test("saves nothing that a Stop cut short", async () => {
    const on = (event, control) => event.message?.includes("Stacking") && control.stop();
    const stopped = await train("auto", { on });
    expect(stopped.savepoints.map(({ blend }) => blend?.stages)).toEqual([undefined, 1]);
  });
});
