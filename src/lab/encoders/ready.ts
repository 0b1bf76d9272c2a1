import { version } from "../../../package.json";
import type { Dataset, Split } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { labelKey } from "../../data/labels";
import { splitInSteps } from "../../data/split";
import { finishWithBreaths } from "../../data/steps";
import { quoteList } from "../../data/wording";
import { readyModel } from "../../models/encoder/ready";
import { checkpointLoader } from "../../models/pretrained/shelf";
import { commonestClass } from "../../train/class-weights";
import { hashDataset } from "../data-hash";
import type { Lab } from "../lab";
import type { Run, RunReport, RunRequest } from "../run";
import { testClassifier } from "../score-texts";
import type { CheckpointFacts } from "./types";

const NO_ROWS = new Int32Array();
const NO_SPLIT: Split = { train: NO_ROWS, validation: NO_ROWS, test: NO_ROWS, testOverlap: 0, testNearCopies: 0 };

export function labelsOf({ name, labels }: Pick<CheckpointFacts, "name" | "labels">): string[] {
  if (labels) return labels;
  throw new InputError(
    `${name} is not a classifier of one label a text, so it cannot be used as it is: train it on your data.`,
  );
}

/** A checkpoint whose labels were never named calls its class 0 "LABEL_0". */
const keyOf = (label: string): string => labelKey(label.replace(/^LABEL_(?=\d+$)/, ""));

/** The same rows with a checkpoint's labels as their classes. Undefined unless two or more classes match by name. */
export function relabel(dataset: Dataset, classes: string[]): Dataset | undefined {
  const names = [...dataset.classes, ...dataset.unseenClasses];
  const keys = classes.map(keyOf);
  const unseenClasses = names.filter((name) => !keys.includes(keyOf(name)));
  if (names.length - unseenClasses.length < 2) return undefined;
  const places = names.map((name) => {
    const unseen = unseenClasses.indexOf(name);
    return unseen < 0 ? keys.indexOf(keyOf(name)) : classes.length + unseen;
  });
  const moved = (label: number): number => places[label];
  return {
    ...dataset,
    classes,
    unseenClasses,
    labels: dataset.labels.map(moved),
    corrected: dataset.corrected?.map(moved),
  };
}

export function mismatch(dataset: Dataset, classes: string[]): string {
  return `The data's classes (${quoteList(dataset.classes)}) are not the checkpoint's (${quoteList(classes)}), so it cannot be tested on them: rename your labels to match.`;
}

export interface ReadyJob extends Pick<RunRequest, "seed" | "testShare" | "threads"> {
  /** To test on, if its classes match. */
  dataset?: Dataset;
  /** Awaited often, with the share of the test that is done. */
  breathe(share: number): Promise<void>;
}

/**
 * A checkpoint that is already a classifier, as a run with no training. It is tested on the rows that any other model
 * would be. With no rows to test on, `report.rows.test` is zero, and the report's scores are not to be shown.
 */
export async function readyRun(lab: Lab, name: string, job: ReadyJob): Promise<{ run: Run; testedOn?: Dataset }> {
  const started = performance.now();
  const { dataset, seed, testShare } = job;
  const breathe = (): Promise<void> => job.breathe(0);
  const checkpoint = await checkpointLoader(lab.platform.shelf)(name);
  const classes = labelsOf({ name, labels: checkpoint.config.head?.labels });
  const model = readyModel(checkpoint, name);
  const testedOn = dataset && relabel(dataset, classes);
  const split =
    dataset && testedOn ? await finishWithBreaths(splitInSteps(dataset, { seed, testShare }), breathe) : NO_SPLIT;
  const { texts = [], labels = NO_ROWS, unseenClasses = [] } = testedOn ?? {};

  const trainingLabels = split.train.map((row) => labels[row]);
  const classifier = await lab.classifier(model, { threads: job.threads });
  const opened = performance.now();
  const { probabilities, evaluation } = await testClassifier(
    classifier,
    { texts, labels, groups: testedOn?.groups },
    {
      rows: split.test,
      unseenClasses,
      majorityClass: commonestClass(trainingLabels, classes.length),
      seed,
      breathe: (done) => job.breathe(done / split.test.length),
    },
  ).finally(() => classifier.dispose());

  const notices = [
    dataset && !testedOn && mismatch(dataset, classes),
    unseenClasses.length > 0 &&
      `The checkpoint does not know ${quoteList(unseenClasses)}, so those rows count as mistakes.`,
    testedOn && "If these texts are public, its makers may have trained on them, which would flatter its scores.",
    "Its probabilities are its own: the lab has not calibrated them.",
  ].filter((notice) => typeof notice === "string");
  const report: RunReport = {
    model: model.architecture,
    settings: { ...model.settings },
    seed,
    backend: { name: "cpu", detail: "no training", reason: "A pretrained classifier is used as it is." },
    scoringBackend: classifier.getBackend(),
    dataHash: dataset && testedOn ? await hashDataset(dataset, () => job.breathe(1)) : "",
    labVersion: version,
    rows: { train: 0, validation: 0, test: split.test.length, testOverlap: 0, testNearCopies: 0 },
    parameters: Object.values(checkpoint.weights).reduce((sum, { length }) => sum + length, 0),
    seconds: (performance.now() - started) / 1000,
    predictionSeconds: (performance.now() - opened) / 1000,
    training: { curve: [], bestEpoch: 0, rowsPerSecond: 0, endedBy: "epochs", notices },
    evaluation,
    inputSchema: testedOn && dataset?.inputSchema,
  };
  const run = { model, report, split: { ...NO_SPLIT, test: split.test }, test: { rows: split.test, probabilities } };
  return { run, testedOn };
}
