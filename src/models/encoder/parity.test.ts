import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { ENGINE_NAMES, engineNamed, oracle } from "../../ops/testing/engines";
import { expectClose } from "../../ops/testing/parity";
import { encoder, tinyJob, trainEpochs, validationLogits } from "./testing/tiny-job";

async function oneEpoch(engine, settings) {
  const tensors = tf.memory().numTensors;
  const job = await tinyJob(engine, { epochs: 1, maxTokens: 12, ...settings }, { num_hidden_layers: 2 });
  const learner = await encoder.createLearner(job);
  const losses = await trainEpochs(learner, 1);
  const logits = await validationLogits(learner);
  learner.dispose();
  expect(tf.memory().numTensors).toBe(tensors);
  return { losses, logits };
}

const inNode = typeof window === "undefined";
/** Shaders are slow to compile, and the other modes have no op that the full one lacks. */
const CASES = [{ mode: "full" }, ...(inNode ? [{ mode: "top", topLayers: 1 }, { mode: "frozen" }] : [])];

describe.each(CASES)("the mode $mode", (settings) => {
  let reference = null;

  test.runIf(inNode && settings.mode === "full")("learns enough in an epoch for a wrong gradient to show", async () => {
    reference ??= await oneEpoch(oracle, settings);
    const still = await oneEpoch(await engineNamed(ENGINE_NAMES[0]), { ...settings, learningRate: 1e-7 });
    expect(Math.max(...still.losses.map((loss, step) => Math.abs(loss - reference.losses[step])))).toBeGreaterThan(
      0.05,
    );
  });

  test.each(ENGINE_NAMES)("follows the reference's losses on %s", async (name) => {
    reference ??= await oneEpoch(oracle, settings);
    const { losses, logits } = await oneEpoch(await engineNamed(name), settings);
    expectClose(losses, reference.losses, 1e-3, "losses");
    expectClose(logits, reference.logits, 1e-3, "validation logits");
  });
});
