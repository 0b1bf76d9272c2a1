import { InputError } from "../data/input-error";
import type { Lease } from "../inference/device-pool";
import type { Architecture } from "../models/architecture";
import type { Engine, KernelChoices } from "../ops/engine";
import { startEngine } from "../ops/start-engine";
import { type BackendRequest, chooseBackend } from "../train/choose-backend";
import { StoppedEarly } from "../train/control";
import type { ChosenEngine, Continuation, PlannedJob } from "../train/fit";
import { runTrial } from "../train/trial";
import type { Lab } from "./lab";
import type { RunRequest } from "./run";

/** Early stopping usually ends a run by then. */
const USUAL_EPOCHS = 7;

const AFTER_FAILURE = {
  gpu: "It took over from the graphics card.",
  threads: "One thread took over from several.",
};

type Contestants = (request: BackendRequest) => Promise<{ engine: Engine; reason: string }>;

/** A GPU that the run was on has to pass its self-test again. */
async function goOn(continuation: Continuation, cpu: Engine, choose: Contestants): ReturnType<Contestants> {
  if ("after" in continuation) return { engine: cpu, reason: AFTER_FAILURE[continuation.after] };
  const { name, reason } = continuation.on;
  try {
    return { engine: (await choose(name)).engine, reason };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { engine: cpu, reason: AFTER_FAILURE.gpu };
  }
}

/** Disposing of it releases `lease`, and leaves the shared engine warm. */
async function borrowEngine(lease: Lease, kernelChoices?: KernelChoices): Promise<Engine> {
  const engine = await lease.engine();
  return { ...(engine.withKernelOptions?.({ kernelChoices }) ?? engine), dispose: () => lease.release() };
}

export async function chooseEngine(
  lab: Lab,
  request: RunRequest,
  architecture: Architecture,
  job: PlannedJob,
  continuation?: Continuation,
): Promise<ChosenEngine> {
  if (!architecture.usesEngine) {
    const reason = `${architecture.name} is quick enough without kernels, whichever back end is chosen.`;
    return { ...lab.devices.leaseCpu(1), choice: { name: "cpu", detail: "1 thread", reason } };
  }
  const lostThread = continuation && "after" in continuation && continuation.after === "threads";
  const lease = lab.devices.leaseCpu(lostThread ? 1 : request.threads);
  const gpuLease = lab.devices.leaseGpu();
  const kernels = continuation && "on" in continuation ? continuation.on.kernels : request.kernels;
  try {
    const cpu = await lease.engine();
    const choose: Contestants = (wanted) =>
      chooseBackend({
        request: wanted,
        cpu,
        expectedRows: job.train.texts.length * Math.min(USUAL_EPOCHS, job.settings.epochs),
        start: (name) => (name === "webgpu" ? borrowEngine(gpuLease, kernels) : startEngine(name, lab.platform, 1)),
        trial: (candidate) => runTrial(architecture, { ...job, engine: async () => candidate }),
      });
    const { engine, reason } = await (continuation ? goOn(continuation, cpu, choose) : choose(request.backend));
    const choice = {
      name: engine.name,
      detail: engine.detail,
      reason,
      ...(engine.kernelChoices && { kernels: engine.kernelChoices }),
    };
    if (engine === cpu) return { ...lease, choice };
    lease.release();
    return {
      engine: async () => engine,
      choice,
      release: engine.name === "webgpu" ? gpuLease.release : engine.dispose,
    };
  } catch (error) {
    lease.release(!(error instanceof StoppedEarly));
    throw error;
  }
}
