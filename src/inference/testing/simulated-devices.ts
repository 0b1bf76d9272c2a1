import { onTestFinished, vi } from "vitest";
import { EngineFailure } from "../../ops/failures";
import { startEngine } from "../../ops/start-engine";
import { DevicePool } from "../device-pool";

export const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

/**
 * A pool of simulated engines on a simulated clock, and a scorer whose texts are numbers: a text has 10 tokens, and
 * its outputs are its value and its negation. The test file must mock "../ops/start-engine".
 */
export function simulateDevices(gpuTraits = {}) {
  const clock = { now: 0 };
  const clockSpy = vi.spyOn(performance, "now").mockImplementation(() => clock.now);
  onTestFinished(() => clockSpy.mockRestore());

  const traits = { cpu: { latencyMs: 0, msPerToken: 0.1 }, webgpu: { latencyMs: 5, msPerToken: 0.01, ...gpuTraits } };
  const engines = [];
  vi.mocked(startEngine).mockImplementation(async (name, host) => {
    if (traits[name].isMissing) throw new Error("it is not available here");
    await traits[name].start?.(host);
    const engine = {
      name,
      detail: "simulated",
      ...traits[name],
      batchSizes: [],
      inFlightCount: 0,
      maxInFlightCount: 0,
      loadedCount: 0,
      assertHealthy() {
        if (engine.isLost) throw new EngineFailure("The device was lost.");
      },
      dispose: vi.fn(),
      withKernelOptions: (options) => ({ ...engine, run: () => options }),
      // Callers may hold a copy of the engine.
      getOriginal: () => engine,
    };
    engines.push(engine);
    return engine;
  });

  async function forward(engine, inputs, kernelOptions) {
    engine.batchSizes.push(inputs.length);
    engine.maxInFlightCount = Math.max(engine.maxInFlightCount, ++engine.inFlightCount);
    if (engine.name === "webgpu") await nextTurn();
    engine.inFlightCount--;
    clock.now += engine.latencyMs + 10 * inputs.length * engine.msPerToken;
    engine.assertHealthy();
    const error = engine.getError?.(inputs.length, kernelOptions) ?? 0;
    return Float32Array.from(inputs.flatMap((value) => [value + error, -value]));
  }

  const scorer = {
    maxBatchTokens: { cpu: 1000, webgpu: 10_000 },
    encode: vi.fn((text) => Number(text)),
    countTokens: () => 10,
    async load(getEngine) {
      const { getOriginal, run } = await getEngine();
      const engine = getOriginal();
      engine.loadedCount++;
      return { forward: (inputs) => forward(engine, inputs, run()), dispose: () => engine.loadedCount-- };
    },
  };
  const getGpus = () => engines.filter(({ name }) => name === "webgpu");
  return { pool: new DevicePool({ maxThreads: 4 }), scorer, engines, getGpus, clock };
}
