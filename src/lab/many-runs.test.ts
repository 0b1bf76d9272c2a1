import * as tf from "@tensorflow/tfjs-core";
import { afterEach, assert, expect, onTestFinished, test, vi } from "vitest";
import { nodePlatform } from "../cli/node-platform";
import { SimdBackend } from "../ops/cpu/backend";
import { explainText } from "./explain";
import { Lab } from "./lab";
import { openModel, saveModel } from "./model-file";
import { RunControl } from "./run";

const texts = Array.from({ length: 60 }, (_, row) => `item${row} number${(row * 7) % 31} ${row % 2 ? "good" : "bad"}`);
const dataset = {
  texts,
  labels: Int32Array.from(texts, (_, row) => row % 2),
  classes: ["bad", "good"],
  unseenClasses: [],
  roles: new Uint8Array(texts.length),
};
const settings = { epochs: 2, wordVectors: "random", embeddingWidth: 8, units: 4 };

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

function labWith(startThread) {
  const lab = new Lab({ ...nodePlatform(), maxThreads: 8, startThread });
  onTestFinished(() => lab.dispose());
  return lab;
}

function train(lab, threads, onEvent = (_event, _control) => {}) {
  const control = new RunControl();
  const request = { model: "gru", settings, seed: 1, backend: "cpu", threads };
  return lab.train(
    dataset,
    request,
    control,
    (event) => onEvent(event, control),
    () => {},
  );
}

test("fifty runs, stopped, failed, saved and explained, leave tensors, memories and threads flat", async () => {
  // These helpers are only counted: the caller does the pieces that nobody else claims.
  let threads = 0;
  const lab = labWith(async () => {
    threads++;
    return () => threads--;
  });
  const writes = vi.spyOn(SimdBackend.prototype, "write");
  const ends = vi.spyOn(SimdBackend.prototype, "dispose");
  const tensors = tf.engine().state.numTensors;
  const endings = [
    () => {},
    (event, control) => event.type === "progress" && control.stop(),
    (event) => event.type === "progress" && assert.fail(),
  ];
  const usage = [];
  let classifier = await lab.classifier((await train(lab, 1)).model);
  for (let run = 0; run < 50; run++) {
    const [{ status }] = await Promise.allSettled([train(lab, 1 + (run % 5), endings[run % 3])]);
    expect(status).toBe(run % 3 === 2 ? "rejected" : "fulfilled");
    const { model, report } = await train(lab, 2);
    classifier.dispose();
    classifier = await lab.classifier(openModel(saveModel(model, report)).model);
    await explainText(classifier, "good item1", { samples: 100 });
    const live = [...new Set(writes.mock.contexts)].filter((backend) => !ends.mock.contexts.includes(backend));
    const bytes = live.reduce((sum, backend) => sum + backend.wasmMemory.buffer.byteLength, 0);
    usage.push({ threads, bytes, tensors: tf.engine().state.numTensors });
  }
  expect(usage.slice(10)).toEqual(Array(40).fill(usage[9]));
  expect(threads).toBe(7);
  classifier.dispose();
  expect(tf.engine().state.numTensors).toBe(tensors);
});

test("helpers that fail to start, or never answer, are done without, and a late one is still ended", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  let arrive: (end: () => void) => void;
  const lab = labWith(({ thread }) => {
    if (thread === 1) return Promise.reject(new Error("No thread."));
    setImmediate(() => vi.runAllTimers());
    return new Promise((resolve) => {
      arrive = resolve;
    });
  });
  expect((await lab.cpu(3)).detail).toMatch(/^1 thread/);
  lab.dispose();
  await new Promise((ended) => arrive(() => ended(null)));
});
