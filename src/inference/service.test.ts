import { describe, expect, test, vi } from "vitest";
import { InferenceService } from "./service";
import { nextTurn, simulateDevices } from "./testing/simulated-devices";

vi.mock("../ops/start-engine");

/** The simulated CPU takes 1 ms a text. */
async function openService(backend, gpuTraits) {
  const devices = simulateDevices(gpuTraits);
  return { ...devices, service: await InferenceService.open(devices.scorer, devices.pool, { backend }) };
}

/** Checks that every text gets its own outputs, once and in order, and returns the number scored on each back end. */
async function scoreTexts(service, textCount, options) {
  const values = Array.from({ length: textCount }, (_, index) => (index % 251) / 256);
  const received = [];
  const counts = { cpu: 0, webgpu: 0 };
  for await (const { start, end, outputs, backend } of service.run(values.map(String), options)) {
    expect(2 * start).toBe(received.length);
    received.push(...outputs);
    counts[backend.name] += end - start;
    await nextTurn();
  }
  expect(received.join()).toBe(values.flatMap((value) => [value, -value]).join());
  return counts;
}

describe("the automatic back end", () => {
  test("starts no GPU for a small job, nor for many single texts", async () => {
    const { service, getGpus } = await openService("auto");
    await scoreTexts(service, 1500);
    for (let call = 0; call < 1000; call++) await scoreTexts(service, 1);
    expect(getGpus()).toEqual([]);
  });

  test("moves a long job to a faster GPU, and still scores a single text on the CPU", async () => {
    const { service, clock } = await openService("auto");
    expect((await scoreTexts(service, 10_000)).webgpu).toBeGreaterThan(9500);
    expect(clock.now).toBeLessThan(2000);
    expect(service.getBackend().reason).toMatch(/9\.\d times as fast as the CPU/);
    expect(await scoreTexts(service, 1)).toEqual({ cpu: 1, webgpu: 0 });
  });

  test("moves a stream of short calls to the GPU once they add up", async () => {
    const { service } = await openService("auto");
    const gpuCounts = [];
    for (let call = 0; call < 7; call++) gpuCounts.push((await scoreTexts(service, 500)).webgpu);
    expect([gpuCounts[2], gpuCounts[6]]).toEqual([0, 500]);
  });

  test("uses a warm GPU for a job too small to start one", async () => {
    const { service, pool } = await openService("auto");
    await pool.leaseGpu().engine();
    expect((await scoreTexts(service, 1500)).webgpu).toBeGreaterThan(1000);
  });

  test("does not wait for a tuned GPU to start, and releases one that starts too late", async () => {
    let finishStart: (value?: unknown) => void;
    const ready = new Promise((resolve) => {
      finishStart = resolve;
    });
    const { service, pool, getGpus } = await openService("auto", { start: () => ready });
    expect((await scoreTexts(service, 3000)).cpu).toBe(3000);
    service.dispose();
    finishStart();
    const lease = pool.leaseGpu();
    await lease.engine();
    lease.release(true);
    await vi.waitFor(() => expect(getGpus()[0].dispose).toHaveBeenCalled());
    expect(getGpus()[0].loadedCount).toBe(0);
  });

  test("runs no CPU batches while the GPU is tuned", async () => {
    const batchCounts = [];
    async function start({ tuningCache }) {
      await tuningCache.load("adapter");
      for (let turn = 0; turn < 10; turn++) await nextTurn();
      batchCounts.push(engines[0].batchSizes.length);
    }
    const { service, engines } = await openService("auto", { start });
    await scoreTexts(service, 5000);
    expect(batchCounts[0]).toBeLessThanOrEqual(2);
  });

  test.each([
    ["slower", { msPerToken: 0.2 }, /times as fast as WebGPU/],
    ["emulated", { emulated: true }, /only emulated/],
    ["missing", { isMissing: true }, /not available/],
    ["wrong", { getError: () => 0.002 }, /differ from the CPU's/],
    ["giving NaN", { getError: () => Number.NaN }, /differ from the CPU's/],
  ])("takes nothing from a GPU that is %s", async (_, gpuTraits, reason) => {
    const { service, getGpus } = await openService("auto", gpuTraits);
    expect(await scoreTexts(service, 5000)).toEqual({ cpu: 5000, webgpu: 0 });
    expect(service.getBackend()).toMatchObject({ name: "cpu", reason: expect.stringMatching(reason) });
    for (const gpu of getGpus()) expect(gpu.loadedCount).toBe(0);
  });
});

test("a named CPU starts no GPU", async () => {
  const { service, getGpus } = await openService("cpu");
  await scoreTexts(service, 5000);
  expect(getGpus()).toEqual([]);
});

describe("a named GPU", () => {
  test("is used though emulated and slow, with three full batches in flight and each text tokenised once", async () => {
    const { service, scorer, getGpus } = await openService("webgpu", { emulated: true, msPerToken: 1 });
    expect(await scoreTexts(service, 4500)).toEqual({ cpu: 0, webgpu: 4500 });
    expect(getGpus()[0]).toMatchObject({ batchSizes: [1000, 1000, 1000, 1000, 500], maxInFlightCount: 3 });
    expect(scorer.encode).toHaveBeenCalledTimes(4500);
  });

  test("gets batches of at least 256 tokens, however slow it is", async () => {
    const { service, getGpus } = await openService("webgpu", { latencyMs: 5000 });
    await scoreTexts(service, 150, { onProgress() {} });
    expect(getGpus()[0].batchSizes).toEqual(Array(6).fill(25));
  });

  test("is verified again at a larger batch size", async () => {
    const { service } = await openService("webgpu", { getError: (textCount) => (textCount > 100 ? 0.002 : 0) });
    expect(await scoreTexts(service, 10)).toEqual({ cpu: 0, webgpu: 10 });
    expect(await scoreTexts(service, 500)).toEqual({ cpu: 500, webgpu: 0 });
  });

  test("hands the remaining texts of concurrent calls to the CPU when it is lost", async () => {
    const { service, getGpus } = await openService("webgpu");
    const [gpu] = getGpus();
    const onProgress = (doneCount) => {
      gpu.isLost ||= doneCount > 1000;
    };
    const calls = await Promise.all([1, 2].map(() => scoreTexts(service, 5000, { onProgress })));
    for (const { cpu, webgpu } of calls) expect(Math.min(cpu, webgpu)).toBeGreaterThan(0);
    expect(service.getBackend()).toMatchObject({ name: "cpu", reason: "The device was lost." });
    await vi.waitFor(() => expect(gpu.dispose).toHaveBeenCalledOnce());
  });

  test("stops at a cancellation, and frees the weights", async () => {
    const { service, scorer, engines } = await openService("webgpu");
    function onProgress() {
      service.dispose();
      throw new Error("cancelled");
    }
    await expect(scoreTexts(service, 5000, { onProgress })).rejects.toThrow("cancelled");
    expect(scorer.encode.mock.calls.length).toBeLessThan(100);
    expect(engines.map(({ loadedCount }) => loadedCount)).toEqual([0, 0]);
  });
});

describe("the pool", () => {
  test("shares one GPU engine, and keeps it warm with no lease", async () => {
    const { service, pool, getGpus } = await openService("webgpu");
    const training = pool.leaseGpu();
    const engine = await training.engine();
    training.release();
    service.dispose();
    expect(await pool.leaseGpu().engine()).toBe(engine);
    expect(getGpus()).toEqual([engine]);
    expect(engine.dispose).not.toHaveBeenCalled();
  });

  test("replaces a lost GPU that an idle model holds, but not one that a job still uses", async () => {
    const { service, pool, getGpus } = await openService("webgpu");
    const training = pool.leaseGpu();
    const lost = await training.engine();
    lost.isLost = true;
    await expect(pool.leaseGpu().engine()).rejects.toThrow(/failed in another job/);
    training.release(true);
    expect(await pool.leaseGpu().engine()).toBe(getGpus()[1]);
    expect(lost.dispose).toHaveBeenCalledOnce();
    expect(await scoreTexts(service, 10)).toEqual({ cpu: 10, webgpu: 0 });
  });
});

test("a GPU that is wrong in float16 scores the texts again in float32", async () => {
  const getError = vi.fn((_, { allowsReducedPrecision }) => (allowsReducedPrecision ? Number.NaN : 0));
  const { service } = await openService("webgpu", { getError });
  expect(await scoreTexts(service, 50, { allowsReducedPrecision: true })).toEqual({ cpu: 0, webgpu: 50 });
  expect(getError.mock.calls.map(([, options]) => options.allowsReducedPrecision)).toEqual([true, false]);
});

test("a run's own kernels score in batches that do not depend on the device's speed", async () => {
  const kernels = { residualNorm: "team16" };
  const getError = vi.fn(() => 0);
  const { scorer, pool } = simulateDevices({ msPerToken: 1, getError });
  const service = await InferenceService.open(scorer, pool, { backend: "webgpu", kernels });
  await scoreTexts(service, 2500, { onProgress() {} });
  const options = { kernelChoices: kernels, allowsReducedPrecision: false };
  expect(getError.mock.calls).toEqual([1000, 1000, 500].map((textCount) => [textCount, options]));
});
