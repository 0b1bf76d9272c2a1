import { InputError } from "../data/input-error";
import type { BackendName, Engine, KernelChoices } from "../ops/engine";
import { StoppedEarly } from "./control";
import type { Trial } from "./trial";

export type BackendRequest = BackendName | "auto";

export interface BackendChoice {
  name: BackendName;
  /** The hardware, such as "8 threads, relaxed SIMD". */
  detail: string;
  /** One sentence on why this back end is in use. */
  reason: string;
  /** On WebGPU, the tuned kernels that ran. */
  kernels?: KernelChoices;
}

type GpuName = Exclude<BackendName, "cpu">;

export interface Contest {
  request: BackendRequest;
  cpu: Engine;
  /** Roughly how many rows the whole training will take. */
  expectedRows: number;
  start(name: GpuName): Promise<Engine>;
  trial(engine: Engine): Promise<Trial>;
}

export const BACKEND_TITLES: Record<BackendName, string> = { cpu: "The CPU", webgpu: "WebGPU", webgl: "WebGL" };
/** A GPU is tried only on a job that would take the CPU this long, as loading it and compiling shaders take time too. */
const WORTH_SECONDS: Record<GpuName, number> = { webgpu: 5, webgl: 60 };
const LOSS_TOLERANCE = 1e-3;

type Entry = { engine: Engine; trial: Trial } | { objection: string };

async function selfTest(engine: Engine, contest: Contest, onCpu: Trial): Promise<Entry> {
  if (engine.emulated && contest.request === "auto") return { objection: "it is only emulated here" };
  try {
    const trial = await contest.trial(engine);
    const agrees = Math.abs(trial.loss - onCpu.loss) <= LOSS_TOLERANCE * Math.max(1, onCpu.loss);
    return agrees ? { engine, trial } : { objection: "it gave wrong numbers in a self-test" };
  } catch (error) {
    if (error instanceof StoppedEarly) throw error;
    // The CPU has just taken the same job, so a complaint about the input is about this device's limits.
    return { objection: error instanceof InputError ? "the model is too large for it" : "it failed in a self-test" };
  }
}

/** A GPU that has started and followed the CPU's first steps, or else a clause on why not. */
async function enter(name: GpuName, contest: Contest, onCpu: Trial): Promise<Entry> {
  const engine = await contest.start(name).catch((error: Error) => error);
  if (engine instanceof Error) return { objection: engine.message };
  let entry: Entry | undefined;
  try {
    entry = await selfTest(engine, contest, onCpu);
    return entry;
  } finally {
    if (!entry || "objection" in entry) engine.dispose();
  }
}

/** The engine to train on. If it is not `contest.cpu`, the caller disposes of it. */
export async function chooseBackend(contest: Contest): Promise<{ engine: Engine; reason: string }> {
  const { request, cpu } = contest;
  if (request === "cpu") return { engine: cpu, reason: "You chose it." };
  const onCpu = await contest.trial(cpu);
  if (request !== "auto") {
    const entry = await enter(request, contest, onCpu);
    if ("engine" in entry) return { engine: entry.engine, reason: "You chose it, and it passed a self-test." };
    throw new InputError(
      `${BACKEND_TITLES[request]} cannot be used (${entry.objection}): choose the automatic or the CPU back end.`,
    );
  }
  const objections: string[] = [];
  for (const name of ["webgpu", "webgl"] as const) {
    const title = BACKEND_TITLES[name];
    if (contest.expectedRows / onCpu.rowsPerSecond < WORTH_SECONDS[name]) {
      objections.push(`${objections.length > 0 ? title : "A GPU"} would take longer to start than it could save`);
      break;
    }
    const entry = await enter(name, contest, onCpu);
    if ("objection" in entry) {
      objections.push(`${title} was passed over, as ${entry.objection}`);
      continue;
    }
    const speedUp = entry.trial.rowsPerSecond / onCpu.rowsPerSecond;
    if (speedUp > 1)
      return { engine: entry.engine, reason: `In a trial it ran ${speedUp.toFixed(1)} times as fast as the CPU.` };
    entry.engine.dispose();
    // WebGL runs the same card with far more calls, so it cannot win where WebGPU has lost.
    objections.push(`In a trial it ran ${(1 / speedUp).toFixed(1)} times as fast as ${title}`);
    break;
  }
  return { engine: cpu, reason: `${objections.join(". ")}.` };
}
