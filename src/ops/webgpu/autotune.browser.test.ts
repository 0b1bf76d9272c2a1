import { afterEach, expect, test, vi } from "vitest";
import { kernel } from "../kernel";
import { autotune } from "./autotune";
import { FusedWebgpuBackend } from "./backend";
import { startWebgpu } from "./index";
import { createJob, createLaunch, lanePerElement } from "./program";

afterEach(() => vi.restoreAllMocks());

const DOUBLE = "y[i] = 2 * x[i];";
const BODIES = {
  slow: `var sum = 0.0; for (var k = 0; k < 1000; k++) { sum += x[i + k]; } y[i] = 2 * x[i] + 1e-30 * sum;`,
  fast: DOUBLE,
  wrong: "y[i] = 3 * x[i];",
  silent: "",
  "not a number": "y[i] = bitcast<f32>(args.size | 0x7fc00000);",
  invalid: "y[i] = missing;",
};
const doubling = kernel("double", { y: "out", x: "in", size: "int" });

function createFamily(name, candidates) {
  const programs = Object.fromEntries(
    candidates.map((candidate) => {
      const source = `fn run(group: i32, lane: i32) { let i = group * LANES + lane; ${BODIES[candidate]} }`;
      return [candidate, { sources: [source], workgroups: ({ size }) => lanePerElement(size) }];
    }),
  );
  const implementation = {
    kernel: doubling,
    plan: (args, { getChoice }) => [createJob(doubling, programs[getChoice(name)], args)],
  };
  const workload = {
    rowCount: 1024,
    workPerRow: 1e-6,
    createLaunches: (size, { random, createOutput }) => [
      createLaunch(implementation, { y: createOutput(size), x: random, size }),
    ],
  };
  return { listCandidates: () => candidates, shapeClasses: { [name]: workload }, check: workload };
}

test.each([
  ["timestamps", ["timestamp-query"]],
  ["the clock", []],
])("selects the fastest correct candidate, timing by %s", async (_, requiredFeatures) => {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice({ requiredFeatures });
  const backend = new FusedWebgpuBackend(device);
  const families = [
    createFamily("improvable", ["slow", "wrong", "fast"]),
    createFamily("broken", ["slow", "wrong", "silent", "not a number", "invalid"]),
  ];
  const { kernelChoices } = await autotune(backend, families, { sampleMs: 1, timeoutMs: Number.POSITIVE_INFINITY });
  expect(kernelChoices).toEqual({ improvable: "fast", broken: "slow" });
  await backend.health.catchUp();
  expect(() => backend.health.assert()).not.toThrow();
  backend.dispose();
});

test("tunes an adapter once, and again if the cached result is damaged", async () => {
  const entries = new Map();
  const cache = { load: async (key) => entries.get(key), save: vi.fn(async (key, json) => entries.set(key, json)) };
  const start = async () => {
    const engine = await startWebgpu(navigator.gpu, cache);
    engine.dispose();
    return engine;
  };
  await start();
  const [[key, json]] = entries;
  const tuning = JSON.parse(json);
  const kernelChoices = { "scan.training": "resident", "scan.inference": "unknown", constructor: "streamed" };
  entries.set(key, JSON.stringify({ ...tuning, kernelChoices }));
  expect((await start()).kernelChoices).toEqual({ "scan.training": "resident" });
  expect(cache.save).toHaveBeenCalledTimes(1);

  entries.set(key, json.slice(0, -9));
  expect(Object.keys((await start()).kernelChoices)).toEqual(Object.keys(tuning.kernelChoices));
  expect(cache.save).toHaveBeenCalledTimes(2);
});
