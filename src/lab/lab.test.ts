import { isDeepStrictEqual } from "node:util";
import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { listModels } from "./catalog";
import { openModel, saveModel } from "./model-file";
import { RunControl, StoppedEarly } from "./run";
import { openSample, sliceOf, startLab, trainOn } from "./testing/lab";

const lab = startLab({ maxThreads: 3 });
const sample = await openSample();
const few = sliceOf(sample, 0, 400);

const train = (dataset, model, settings, more) => trainOn(lab, dataset, { model, settings, ...more });

// An encoder needs its checkpoint to learn this much.
describe.each(listModels().filter(({ pretrained }) => !pretrained))("$id", ({ id, defaults }) => {
  // Small batches learn in fewer passes.
  const quick = "spatialDropout" in defaults ? { epochs: 2, batchSize: 16, learningRate: 0.003 } : { epochs: 8 };

  test("learns the sample, leaves no tensor, and answers alike in any batch and after a reload", async () => {
    const tensors = tf.engine().state.numTensors;
    const { model, report, test: held } = await train(sample, id, quick, { threads: 1 });
    expect(report.evaluation.macroF1.value).toBeGreaterThan(0.7);

    const classifier = await lab.classifier(openModel(saveModel(model, report)).model);
    for (const i of [0, 300]) {
      const alone = await classifier.predict([sample.texts[held.rows[i]]]);
      expect(alone[0]).toBeCloseTo(held.probabilities[2 * i], 5);
    }
    const [first, second] = await classifier.predict([""]);
    expect(first + second).toBeCloseTo(1, 5);
    classifier.dispose();
    expect(tf.engine().state.numTensors).toBe(tensors);
  });
});

test("one seed gives one model, on any number of threads; another seed gives another", async () => {
  const weights = async (request) => (await train(few, "hybrid", { epochs: 1 }, request)).model.state.arrays;
  const single = await weights({ threads: 1 });
  expect(isDeepStrictEqual(await weights({ threads: 3 }), single)).toBe(true);
  expect((await weights({ seed: 2, threads: 1 })).output).not.toEqual(single.output);
});

test("a saved model cleans texts as it was trained to", async () => {
  const { model, report } = await train(few, "linear", { stem: true });
  const classifier = await lab.classifier(openModel(saveModel(model, report)).model);
  const [worked, , working, , wasted] = await classifier.predict(["worked", "working", "wasted"]);
  classifier.dispose();
  expect(worked).toBe(working);
  expect(worked).not.toBe(wasted);
});

test("Stop before the first step gives no model, and Stop later gives one", async () => {
  const tensors = tf.engine().state.numTensors;
  const stopOn = (type) => {
    const control = new RunControl();
    return train(few, "lstm", {}, { control, onEvent: (event) => event.type === type && control.stop() });
  };
  await expect(stopOn("backend")).rejects.toBeInstanceOf(StoppedEarly);
  expect((await stopOn("progress")).report.training.endedBy).toBe("user");
  expect(tf.engine().state.numTensors).toBe(tensors);
});

test.each([
  ["bilstm", { unit: 3 }, /no setting "unit"/],
  ["bilstm", { units: 0 }, /units cannot be 0/],
  ["bilstm", { wordVectors: "file" }, /give a .txt or .vec file/],
  ["auto", { wordVectors: "file", stacking: false }, /give a .txt or .vec file/],
  ["transformer", {}, /no model "transformer"/],
])("%s with %o is refused", async (id, settings, message) => {
  await expect(train(few, id, settings)).rejects.toThrow(message);
});

test("weights that do not fit their settings are refused", async () => {
  const { model } = await train(few, "rnn", { epochs: 1 });
  const tensors = tf.engine().state.numTensors;
  await expect(lab.classifier({ ...model, settings: { ...model.settings, units: 500 } })).rejects.toThrow(
    /does not fit/,
  );
  expect(tf.engine().state.numTensors).toBe(tensors);
});
