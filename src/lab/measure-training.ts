import { indices } from "../data/random";
import type { Engine } from "../ops/engine";
import { endlessSteps } from "../train/trial";
import type { Dataset } from "./inspect";
import type { Lab } from "./lab";
import { measuredSettings, startLearner, trainingTimer, type Workload } from "./measure";
import { type GpuWorkload, profileSteps } from "./measure-profile";

export interface TrainingWorkload extends GpuWorkload {
  batchSize: number;
}

/** Trains on every row of `dataset`, in rows a second. A step is one batch. */
export async function startTrainingWorkload(
  lab: Lab,
  engine: Engine,
  dataset: Dataset,
  workload: Workload,
  warmUpSeconds: number,
): Promise<TrainingWorkload> {
  const rows = { train: indices(dataset.texts.length), validation: indices(0) };
  // Initial values do not affect speed, and random ones need no download of word vectors.
  const wordVectors = "wordVectors" in measuredSettings(workload) && { wordVectors: "random" };
  const settings = { ...wordVectors, ...workload.settings };
  const { batchSize } = measuredSettings(workload) as object as { batchSize: number };
  const learner = await startLearner(lab, engine, dataset, rows, { ...workload, settings });
  const steps = endlessSteps(learner);
  const enqueue = (): number => steps.next().value / batchSize;
  try {
    return {
      batchSize,
      measureRate: await trainingTimer(learner, warmUpSeconds, steps),
      profile: (seconds) => profileSteps(engine, seconds, enqueue, () => learner.takeTally()),
      dispose: () => learner.dispose(),
    };
  } catch (error) {
    learner.dispose();
    throw error;
  }
}
