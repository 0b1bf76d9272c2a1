import { findArchitecture } from "../models";
import type { BackendName, Engine } from "../ops/engine";
import { startEngine } from "../ops/start-engine";
import { type Dataset, openData } from "./inspect";
import type { Lab } from "./lab";
import { type GpuRow, measureEncoders, measureWorkload, REDUCED_TEXT_COUNT, TIMED_SECONDS } from "./measure-gpu";
import { measurePeak } from "./measure-peak";
import { startTrainingWorkload } from "./measure-training";

const MODELS = ["mlp", "lstm", "bilstm", "hybrid"];
const WARM_UP_SECONDS = 0.4;

export interface BackendSpeed {
  backend: BackendName;
  /** The hardware, once the back end has started. */
  detail?: string;
  /** Training rows a second, for as many of the report's models as are done. */
  rates: number[];
  /** A clause on why there are no more rates. */
  problem?: string;
}

export interface DeviceReport {
  /** Their names. */
  models: string[];
  backends: BackendSpeed[];
  /** Of the CPU's matrix product, on every thread. */
  peakGflops?: number;
  /** Empty without WebGPU. */
  gpuRows: GpuRow[];
}

/** Adds a rate to `speed` for each model, and on WebGPU the report's `gpuRows`. Yields after each. */
async function* measureBackend(
  lab: Lab,
  engine: Engine,
  dataset: Dataset,
  speed: BackendSpeed,
  report: DeviceReport,
): AsyncGenerator<DeviceReport> {
  const settings = engine.emulated ? { batchSize: REDUCED_TEXT_COUNT } : {};
  for (const [index, model] of MODELS.entries()) {
    const workload = await startTrainingWorkload(lab, engine, dataset, { model, settings }, WARM_UP_SECONDS);
    if (engine.name === "webgpu") {
      const result = await measureWorkload(workload, "rows a second");
      speed.rates.push(result.rate);
      report.gpuRows.push({ name: `Training ${report.models[index]}`, ...result });
    } else {
      speed.rates.push(await workload.measureRate(TIMED_SECONDS).finally(workload.dispose));
    }
    yield report;
  }
  if (engine.name === "cpu") report.peakGflops ??= await measurePeak(engine, TIMED_SECONDS);
  if (engine.name !== "webgpu") return;
  for await (const row of measureEncoders(lab, engine, dataset)) {
    report.gpuRows.push(row);
    yield report;
  }
}

/**
 * Trains on the sample with every back end that this device has, and gives the report each time it grows.
 * With `includesEmulated`, an emulated WebGPU is measured too, at reduced sizes.
 */
export async function* measureDevice(lab: Lab, includesEmulated = false): AsyncGenerator<DeviceReport> {
  const { platform } = lab;
  const { dataset } = await openData([{ name: "sample.csv", bytes: await platform.loadAsset("generated/sample.csv") }]);
  const report: DeviceReport = { models: MODELS.map((id) => findArchitecture(id).name), backends: [], gpuRows: [] };
  const cpus = [...new Set([platform.maxThreads, 1])].map((threads) => ["cpu", threads] as const);
  for (const [backend, threads] of [...cpus, ["webgpu", 1], ["webgl", 1]] as const) {
    const speed: BackendSpeed = { backend, rates: [] };
    report.backends.push(speed);
    yield report;
    let ownEngine: Engine | undefined;
    try {
      // Encoding goes through the inference service, which takes its WebGPU engine from the lab's pool.
      if (backend !== "webgpu") ownEngine = await startEngine(backend, platform, threads);
      const engine = ownEngine ?? (await lab.devices.leaseGpu().engine());
      speed.detail = engine.detail;
      if (engine.emulated && !(includesEmulated && backend === "webgpu")) throw new Error("it is only emulated here");
      if (engine.emulated) speed.detail += ", emulated, at reduced sizes";
      yield* measureBackend(lab, engine, dataset, speed, report);
    } catch (error) {
      speed.problem = (error as Error).message.replace(/\.$/, "");
    } finally {
      ownEngine?.dispose();
      lab.dispose();
    }
  }
  yield report;
}
