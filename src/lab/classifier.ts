import type { Calibration } from "../basics/calibration";
import { InputError } from "../data/input-error";
import { calibrateLogits } from "../evaluate/calibration";
import type { DevicePool } from "../inference/device-pool";
import type { DeviceOptions } from "../inference/device-selector";
import { InferenceService, type OutputBatch, type RunOptions } from "../inference/service";
import { findArchitecture } from "../models";
import type { Classifier, SavedModel, Scorer } from "../models/architecture";
import { RunControl } from "../train/control";

export interface ClassifierOptions extends DeviceOptions {
  /** Rejects if the requested `backend` cannot start. Otherwise the CPU takes over. */
  requireBackend?: boolean;
}

export async function openClassifier(
  model: SavedModel,
  pool: DevicePool,
  options?: ClassifierOptions,
): Promise<Classifier> {
  return createClassifier(await findArchitecture(model.architecture).createScorer(model), model, pool, options);
}

/** Turns a scorer's logits into calibrated probabilities. */
export async function createClassifier(
  scorer: Scorer,
  { classes, temperature, decisionWeights, minCoverage }: Pick<SavedModel, "classes" | "minCoverage"> & Calibration,
  pool: DevicePool,
  options: ClassifierOptions = {},
): Promise<Classifier> {
  const service = await InferenceService.open(scorer, pool, options);
  if (options.requireBackend && service.gpuRejection) {
    service.dispose();
    throw new InputError(`${service.gpuRejection} Choose the automatic or the CPU back end.`);
  }
  const control = new RunControl();

  async function* predictBatches(texts: readonly string[], runOptions?: RunOptions): AsyncGenerator<OutputBatch> {
    for await (const batch of service.run(texts, runOptions)) {
      const outputs = calibrateLogits(batch.outputs, classes.length, { temperature, decisionWeights });
      // Weights that are finite but huge can overflow on a new text.
      if (outputs.some(Number.isNaN)) {
        throw new InputError("This model's numbers overflow on a text: train it again with a lower learning rate.");
      }
      yield { ...batch, outputs };
      // The caller's events, and a GPU that is starting, need turns of the event loop.
      if (batch.end < texts.length) await control.breathe();
    }
  }

  return {
    classes,
    decisionWeights,
    minCoverage,
    workPerToken: scorer.workPerToken,
    async predict(texts, runOptions) {
      const probabilities = new Float32Array(texts.length * classes.length);
      for await (const { start, outputs } of predictBatches(texts, runOptions)) {
        probabilities.set(outputs, start * classes.length);
      }
      return probabilities;
    },
    predictBatches,
    read: (text) => scorer.read(text),
    getBackend: () => service.getBackend(),
    dispose: () => service.dispose(),
  };
}
