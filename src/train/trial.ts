import type { Architecture, Learner, LearningJob, LoopSettings } from "../models/architecture";

const TRIAL_ROWS = 2048;
const TIMED_MS = 150;
const MAX_STEPS = { cpu: 16, gpu: 128 };

export interface Trial {
  /** Of the second step, so that it depends on the first step's gradients and update. */
  loss: number;
  rowsPerSecond: number;
}

/** For timing: one epoch after another, with no validation between. */
export function* endlessSteps(learner: Learner): Generator<number, never> {
  for (;;) yield* learner.epoch();
}

/** Trains the job's own model for a moment, on a slice of its rows. */
export async function runTrial(architecture: Architecture, job: LearningJob<LoopSettings>): Promise<Trial> {
  const train = { texts: job.train.texts.slice(0, TRIAL_ROWS), labels: job.train.labels.subarray(0, TRIAL_ROWS) };
  // The user's word vectors may be gigabytes, and any others time as well.
  const settings = job.vectorFile ? { ...job.settings, wordVectors: "random" } : job.settings;
  const slice = { ...job, settings, train, validationTexts: [] };
  const learner = await architecture.createLearner(architecture.forTrial?.(slice) ?? slice);
  try {
    const steps = endlessSteps(learner);
    const timeSteps = async (count: number): Promise<Trial & { ms: number }> => {
      await job.breathe();
      const started = performance.now();
      let rows = 0;
      for (let step = 0; step < count; step++) rows += steps.next().value;
      const { loss } = await learner.takeTally();
      const ms = performance.now() - started;
      return { loss: loss / rows, rowsPerSecond: (1000 * rows) / ms, ms };
    };
    // The first step compiles shaders. A second that is quick is mostly the wait for its result, so more are timed.
    await timeSteps(1);
    const second = await timeSteps(1);
    const { name, emulated } = await job.engine();
    if (name === "cpu" || emulated) {
      const stepCount = Math.min(MAX_STEPS.cpu, Math.floor(TIMED_MS / second.ms));
      return { loss: second.loss, rowsPerSecond: (stepCount > 1 ? await timeSteps(stepCount) : second).rowsPerSecond };
    }
    // Rounds grow until they outlast a GPU's read-back. One slow round may only have compiled more programs.
    let { rowsPerSecond } = second;
    for (let stepCount = 2, slowRoundCount = 0; stepCount <= MAX_STEPS.gpu && slowRoundCount < 2; ) {
      const round = await timeSteps(stepCount);
      rowsPerSecond = Math.max(rowsPerSecond, round.rowsPerSecond);
      if (round.ms > TIMED_MS) slowRoundCount++;
      else stepCount *= 4;
    }
    return { loss: second.loss, rowsPerSecond };
  } finally {
    learner.dispose();
  }
}
