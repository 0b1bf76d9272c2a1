import type { Dataset, Split } from "../data/dataset";
import { findArchitecture } from "../models";
import type { Learner, LoopSettings } from "../models/architecture";
import type { Checkpoint } from "../models/pretrained/checkpoint";
import type { Engine } from "../ops/engine";
import { endlessSteps } from "../train/trial";
import { resolveSettings } from "./catalog";
import type { Lab } from "./lab";
import { RunControl } from "./run";
import { learningJob } from "./train";

/** Speed is always measured at this token limit, so that figures from different files and tools compare. */
export const MEASURED_TOKENS = 100;

export interface Workload {
  model: string;
  /** Only those that differ from the architecture's defaults. */
  settings?: Record<string, unknown>;
  /** For an encoder, replaces the checkpoint that its settings name. */
  checkpoint?: Checkpoint;
}

export function measuredSettings({ model, settings }: Workload): LoopSettings {
  const architecture = findArchitecture(model);
  const limit = "maxTokens" in architecture.settings.parse({}) ? { maxTokens: MEASURED_TOKENS } : {};
  return resolveSettings(architecture, { ...limit, ...settings });
}

export async function startLearner(
  lab: Lab,
  engine: Engine,
  dataset: Dataset,
  rows: Pick<Split, "train" | "validation">,
  workload: Workload,
): Promise<Learner> {
  const architecture = findArchitecture(workload.model);
  if ("members" in architecture) throw new Error(`${architecture.name} has no one speed: measure its members.`);
  const job = learningJob(lab, dataset, rows, {
    settings: measuredSettings(workload),
    seed: 1,
    control: new RunControl(),
  });
  return architecture.createLearner({
    ...job,
    engine: async () => engine,
    loadCheckpoint: async (name) => workload.checkpoint ?? job.loadCheckpoint(name),
  });
}

/**
 * Units of work a second, over about `seconds` and at least one call of `work`, which gives its units.
 * A GPU only queues work, so the clock is read after `finish` has waited for it, and bursts grow to make waits rare.
 */
export async function measureRate(
  seconds: number,
  work: () => number,
  finish: () => Promise<unknown>,
): Promise<number> {
  const started = performance.now();
  let units = 0;
  for (let burst = 1, calls = 0; ; ) {
    for (let call = 0; call < burst; call++) units += work();
    calls += burst;
    await finish();
    const elapsed = (performance.now() - started) / 1000;
    if (elapsed > seconds) return units / elapsed;
    burst = Math.min(4 * burst, 1 + Math.floor(((seconds - elapsed) * calls) / (elapsed || seconds)));
  }
}

export type TrainingTimer = (seconds: number) => Promise<number>;

/** Warms a learner up. Each call of the timer then trains on from where the last one stopped, and gives rows a second. */
export async function trainingTimer(
  learner: Learner,
  warmUpSeconds: number,
  steps = endlessSteps(learner),
): Promise<TrainingTimer> {
  const step = (): number => steps.next().value;
  const time: TrainingTimer = (seconds) => measureRate(seconds, step, () => learner.takeTally());
  // The first step alone may spend the whole warm-up compiling.
  await time(0);
  await time(warmUpSeconds);
  return time;
}
