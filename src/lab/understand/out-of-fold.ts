import type { Dataset } from "../../data/dataset";
import { outOfFoldSplits } from "../../data/folds";
import { finishWithBreaths } from "../../data/steps";
import { decideClass } from "../../evaluate/decision-rule";
import { countClasses } from "../../train/class-weights";
import type { Lab } from "../lab";
import type { RunControl } from "../run";

const FOLDS = 5;
/** More rows would cost time and memory, and hardly change which labels stand out. */
const MOST_ROWS = 50_000;
/** A model that saw fewer rows of a class cannot say that a text does not belong to it. */
const LEAST_CLASS_ROWS = 5;
/** Weighing small classes up would make them look likelier than they are, and dispute sound labels of the large ones. */
const SETTINGS = { classBalance: 0 };

export interface LabelCheck {
  /** Each is judged by a model that learnt from the others, its copies left out. */
  rows: Int32Array;
  /** Judged too, but never learnt from. */
  testRows: Int32Array;
  seed: number;
  control: RunControl;
  onProgress(share: number): void;
}

/** What a model that never saw a row makes of it. */
export interface Opinion {
  row: number;
  isTestRow: boolean;
  givenProbability: number;
  suggested: number;
  suggestedProbability: number;
}

/** Cross-validates the linear model on the file's own labels. It leaves out the rows that it cannot judge. */
export async function visitOpinions(
  lab: Lab,
  dataset: Dataset,
  { rows, testRows, seed, control, onProgress }: LabelCheck,
  visit: (opinion: Opinion) => void,
): Promise<void> {
  const { labels, classes } = dataset;
  const uncorrected = { ...dataset, corrected: undefined };
  const splits = await finishWithBreaths(
    outOfFoldSplits(dataset, rows, { count: FOLDS, mostRows: MOST_ROWS, seed }),
    () => control.breatheBeforeTraining(),
  );
  for (const [fold, own] of splits.entries()) {
    const split = { ...own, test: Int32Array.from([...own.test, ...testRows.filter((_, i) => i % FOLDS === fold)]) };
    const request = { model: "linear", settings: SETTINGS, seed, backend: "cpu", split } as const;
    const { test } = await lab.train(uncorrected, request, control, () => {});
    const { probabilities } = test;
    const learnt = countClasses(
      split.train.map((row) => labels[row]),
      classes.length,
    );
    split.test.forEach((row, i) => {
      if ((learnt[labels[row]] ?? 0) < LEAST_CLASS_ROWS) return;
      const suggested = decideClass(test, probabilities, i, classes.length);
      visit({
        row,
        isTestRow: i >= own.test.length,
        givenProbability: probabilities[i * classes.length + labels[row]],
        suggested,
        suggestedProbability: probabilities[i * classes.length + suggested],
      });
    });
    onProgress((fold + 1) / FOLDS);
  }
}
