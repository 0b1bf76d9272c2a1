import * as tf from "@tensorflow/tfjs-core";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { InputError } from "../../data/input-error";
import { findArchitecture } from "../../models";
import { smallJob } from "../../models/testing/small-job";
import { adam } from "../adam";
import { dense } from "../dense";
import { fusedDevice } from "../kernel";
import { oracle } from "../testing/engines";
import { compute, expectClose, randomValues, sum } from "../testing/parity";
import { startWebgpu } from "./index";
import { startOnDefaultLimits } from "./testing/default-limits";

let engine = null;
let device = null;

beforeEach(async () => {
  ({ engine, device } = await startOnDefaultLimits());
});
afterEach(() => engine.dispose());

const sumOf = (a, b) => tf.add(tf.tensor1d(a), tf.tensor1d(b));

test("says why it cannot start", async () => {
  await expect(startWebgpu({ requestAdapter: async () => null })).rejects.toThrow(/^it is not available here$/);
});

test("knows a software adapter", async () => {
  const { info } = await navigator.gpu.requestAdapter();
  expect(engine.emulated).toBe(info.architecture === "swiftshader");
});

test("allocated bytes level off although every batch has a new size", async () => {
  const createBuffer = vi.spyOn(device, "createBuffer");
  const countAllocatedBytes = async (sizes) => {
    for (const rows of sizes) await compute(engine, () => [dense(tf.ones([rows, 3]), tf.ones([4, 5]))]);
    const storage = createBuffer.mock.calls.filter(([{ usage }]) => usage & GPUBufferUsage.STORAGE);
    return sum(storage.map(([{ size }]) => size));
  };
  const sizes = Array.from({ length: 40 }, (_, i) => 500 + 20 * i);
  const early = await countAllocatedBytes(sizes);
  expect(await countAllocatedBytes(sizes.map((rows) => rows + 7))).toBe(early);
  expect(early).toBeLessThan(4 * 4 * 8 * sizes.at(-1));
  expect(engine.run(() => tf.backend().numDataIds())).toBe(0);
});

test("an upload that waits for a compilation keeps the values that it was given", async () => {
  const first = engine.run(() => sumOf([1], [2]));
  const values = Float32Array.of(10);
  const second = engine.run(() => sumOf(values, values));
  values[0] = 99;
  expect([...(await first.data()), ...(await second.data())]).toEqual([3, 20]);
  tf.dispose([first, second]);
});

test("an upload never lands in a buffer that a waiting launch reads", async () => {
  const sums = await compute(engine, () => Array.from({ length: 300 }, (_, i) => tf.tidy(() => sumOf([i], [1000]))));
  expect(sums.map(([value]) => value)).toEqual(sums.map((_, i) => 1000 + i));
});

test("each read is a fresh copy of the numbers at that moment, whichever back end is active", async () => {
  const [value, mean, square] = engine.run(() => [1, 0, 0].map((first) => tf.variable(tf.tensor2d([[first]]))));
  const rates = { stepSize: 0.25, epsilon: 0, beta1: 0, beta2: 0 };
  const step = () => engine.run(() => adam({ value, mean, square }, tf.tensor2d([[1]]), rates));
  (await value.data()).fill(9);
  step();
  const overtaken = value.data();
  step();
  oracle.run(() => {});
  expectClose(await value.data(), [0.5], 1e-6);
  expectClose(await overtaken, [0.75], 1e-6);
  tf.dispose([value, mean, square]);
});

test("covers more workgroups than one axis holds", async () => {
  const values = randomValues(64 * 65_535 + 100, "many");
  const [doubled] = await compute(engine, () => [sumOf(values, values)]);
  expect(doubled.findIndex((value, i) => value !== 2 * values[i])).toBe(-1);
});

test("refuses a tensor larger than the device allows", () => {
  const allocate = () => engine.run(() => fusedDevice().allocate([200_000, 512]));
  expect(allocate).toThrow(InputError);
  expect(allocate).toThrow(/needs 391 MB in one piece and the graphics card allows 128 MB/);
});

test.each([
  ["a lost device", () => device.destroy(), /stopped responding/],
  ["a GPU error", () => device.createBuffer({ size: 4, usage: 0 }), /cannot be trusted/],
])("%s gives a message and no numbers", async (_, sabotage, message) => {
  const total = engine.run(() => sumOf([1], [2]));
  sabotage();
  await expect(total.data()).rejects.toThrow(message);
  expect(() => engine.assertHealthy()).toThrow(message);
  total.dispose();
});

test.each([
  ["bilstm", 18],
  ["hybrid", 54],
])("a warm step of %s is one submit of at most %i dispatches, with no read or new bind group", async (id, limit) => {
  const architecture = findArchitecture(id);
  const learner = await architecture.createLearner(smallJob(architecture, engine, { batchSize: 23 }));
  const runStep = () => Array.from(learner.epoch());
  const compileSync = vi.spyOn(device, "createComputePipeline");
  for (let step = 0; step < 6; step++) runStep();
  await learner.takeTally();
  runStep();
  const before = engine.dispatches();
  const spies = [
    vi.spyOn(device.queue, "submit"),
    vi.spyOn(GPUComputePassEncoder.prototype, "dispatchWorkgroups"),
    vi.spyOn(GPUBuffer.prototype, "mapAsync"),
    vi.spyOn(device, "createBindGroup"),
    compileSync,
  ];
  runStep();
  const [submits, dispatches, maps, bindGroups, compilations] = spies.map((spy) => spy.mock.calls.length);
  vi.restoreAllMocks();
  expect({ submits, maps, bindGroups, compilations }).toEqual({ submits: 1, maps: 0, bindGroups: 0, compilations: 0 });
  expect(engine.dispatches() - before).toBe(dispatches);
  expect(dispatches).toBeLessThanOrEqual(limit);

  const profiles = await engine.profileKernels(runStep);
  // One for the embedding's rows, and one for every other weight.
  expect(profiles.find(({ name }) => name === "adamUpdate").dispatchCount).toBe(2);
  expect(sum(profiles.map(({ dispatchCount }) => dispatchCount))).toBe(dispatches);
  expect((await learner.takeTally()).loss).toBeGreaterThan(0);
  learner.dispose();
});
