import type { Classifier } from "../../models/architecture";
import { type Prediction, streamPredictions } from "../predict";
import { type RunControl, StoppedEarly } from "../run";

export interface Answers {
  /** For the first texts, if Stop came before the last. */
  predictions: Prediction[];
  textsPerSecond: number;
}

/** A model's answers, timed as scoring a file would be. */
export async function askModel(
  classifier: Classifier,
  texts: string[],
  control: RunControl,
  onProgress?: (done: number) => void,
): Promise<Answers> {
  const predictions: Prediction[] = [];
  let milliseconds = 0;
  let resumeTime = performance.now();
  async function reportProgress(doneCount: number): Promise<void> {
    milliseconds += performance.now() - resumeTime;
    onProgress?.(doneCount);
    await control.breatheBeforeTraining();
    resumeTime = performance.now();
  }
  try {
    for await (const batch of streamPredictions(classifier, texts, { onProgress: reportProgress })) {
      predictions.push(...batch);
    }
  } catch (error) {
    if (!(error instanceof StoppedEarly)) throw error;
  }
  return { predictions, textsPerSecond: (1000 * predictions.length) / milliseconds };
}
