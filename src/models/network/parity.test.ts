import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { ENGINE_NAMES, engineNamed, oracle } from "../../ops/testing/engines";
import { expectClose } from "../../ops/testing/parity";
import { ARCHITECTURES } from "../index";
import { smallJob, validationLogits } from "../testing/small-job";

async function tenSteps(architecture, engine, changes) {
  const tensors = tf.memory().numTensors;
  const learner = await architecture.createLearner(smallJob(architecture, engine, changes));
  const losses = [];
  while (losses.length < 10) {
    for (const rows of learner.epoch()) losses.push((await learner.takeTally()).loss / rows);
  }
  const logits = await validationLogits(learner);
  learner.dispose();
  expect(tf.memory().numTensors).toBe(tensors);
  return { losses, logits };
}

const inNode = typeof window === "undefined";
const networks = ARCHITECTURES.filter(({ settings, members }) => !members && "denseUnits" in settings.parse({}));
/** Shaders are slow to compile, so the browser skips these: it sees each of their ops in another network. */
const MADE_OF_OTHERS = ["gru", "lstm", "cnn-lstm"];

describe.each(networks.filter(({ id }) => inNode || !MADE_OF_OTHERS.includes(id)))("$id", (architecture) => {
  let reference = null;

  test.runIf(inNode)("learns enough in ten steps for a wrong gradient to show", async () => {
    reference ??= await tenSteps(architecture, oracle);
    const still = await tenSteps(architecture, await engineNamed(ENGINE_NAMES[0]), { learningRate: 1e-6 });
    expect(Math.max(...still.losses.map((loss, step) => loss - reference.losses[step]))).toBeGreaterThan(0.02);
  });

  test.each(ENGINE_NAMES)("follows the reference's losses for ten steps on %s", async (name) => {
    reference ??= await tenSteps(architecture, oracle);
    const { losses, logits } = await tenSteps(architecture, await engineNamed(name));
    expectClose(losses, reference.losses, 1e-3, "losses");
    expectClose(logits, reference.logits, 1e-2, "validation logits");
  });
});
