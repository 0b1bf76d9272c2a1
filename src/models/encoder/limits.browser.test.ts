import { expect, test } from "vitest";
import { startOnDefaultLimits } from "../../ops/webgpu/testing/default-limits";
import { encoder, tinyJob, trainEpochs } from "./testing/tiny-job";

test("a table of words beyond WebGPU's default binding limit trains, and only its used rows change", async () => {
  const { engine, device } = await startOnDefaultLimits();
  const job = await tinyJob(engine, { epochs: 1, maxTokens: 6 }, { num_hidden_layers: 1 });
  const { config, tokenizer, weights } = await job.loadCheckpoint();
  const vocabulary = Math.ceil(device.limits.maxStorageBufferBindingSize / (4 * config.width)) + 1;
  const words = new Float32Array(vocabulary * config.width);
  words.set(weights.words);
  const large = { config: { ...config, vocabulary }, tokenizer, weights: { ...weights, words } };
  const learner = await encoder.createLearner({ ...job, loadCheckpoint: async () => large });
  await trainEpochs(learner, 1);
  const trained = (await learner.snapshot()).arrays.words;
  learner.dispose();
  engine.dispose();
  const rowOf = (table, id) => table.slice(id * config.width, (id + 1) * config.width);
  const [, awful] = tokenizer.encode("awful", 4);
  const [, happy] = tokenizer.encode("happy", 4);
  expect(trained.length).toBe(words.length);
  expect(rowOf(trained, awful)).not.toEqual(rowOf(words, awful));
  expect(rowOf(trained, happy)).toEqual(rowOf(words, happy));
});
