import { NO_LABEL } from "../../data/labels";
import type { Batch, BatchRow } from "./batch";
import { createDuplicateFilter } from "./duplicates";
import { wasTrainedOn } from "./known-texts";

/** True labels are taken for predictions at most this often. */
const MAX_PROBABILITY = 1e-6;

/** Detects a label column that holds the model's own predictions: it agrees with them more than the test allows. */
export class EchoCheck {
  private hasDisagreement = false;
  /** That true labels would agree on all the rows so far, at each class's test recall. */
  private probability = 1;
  private readonly isFirstOfGroup = createDuplicateFilter();

  constructor(private readonly batch: Batch) {}

  add({ predicted, known, duplicateId }: BatchRow, label: number): void {
    const { report } = this.batch;
    if (this.hasDisagreement || label === NO_LABEL) return;
    this.hasDisagreement = label !== predicted;
    if (this.hasDisagreement || wasTrainedOn(known) || !this.isFirstOfGroup(duplicateId)) return;
    const { recall, support } = report.evaluation.perClass[label];
    // Smoothed upwards only, so that a recall of zero does not make one agreement impossible.
    this.probability *= (recall * support + 1) / (support + 1);
  }

  isEcho(): boolean {
    const { trainingKnown, signs } = this.batch;
    const mayBeMemorised = !trainingKnown && signs.overlap.found();
    return !this.hasDisagreement && !mayBeMemorised && this.probability < MAX_PROBABILITY;
  }
}
