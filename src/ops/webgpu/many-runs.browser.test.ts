import * as tf from "@tensorflow/tfjs-core";
import { expect, test, vi } from "vitest";
import { findArchitecture } from "../../models";
import { smallJob } from "../../models/testing/small-job";
import { startOnDefaultLimits } from "./testing/default-limits";

test("fifty runs leave tensors and buffers flat, and ending the engine destroys its device", async () => {
  const { engine, device } = await startOnDefaultLimits();
  const made = vi.spyOn(device, "createBuffer");
  const destroyed = vi.spyOn(GPUBuffer.prototype, "destroy");
  const architecture = findArchitecture("mlp");
  const usage = [];
  for (let run = 0; run < 50; run++) {
    const learner = await architecture.createLearner(smallJob(architecture, engine));
    Array.from(learner.epoch());
    await learner.save();
    learner.dispose();
    usage.push([tf.engine().state.numTensors, made.mock.calls.length - destroyed.mock.calls.length]);
  }
  vi.restoreAllMocks();
  expect(usage[49]).toEqual(usage[4]);
  // Only the placeholders for null tensors outlive a run.
  expect(usage[49][1]).toBeLessThanOrEqual(8);
  engine.dispose();
  expect((await device.lost).reason).toBe("destroyed");
});
