import { version } from "../../../package.json";
import { type Dataset, ROLES, type Split } from "../../data/dataset";
import { fingerprintRows } from "../../data/fingerprints";
import { InputError } from "../../data/input-error";
import { splitInSteps } from "../../data/split";
import { type Breathe, finishWithBreaths } from "../../data/steps";
import { quoteList } from "../../data/wording";
import type { Evaluation } from "../../evaluate/evaluation";
import { findArchitecture } from "../../models";
import type { Classifier } from "../../models/architecture";
import { KNOWN_CHECKPOINTS } from "../../models/pretrained/known";
import { hashDataset } from "../data-hash";
import { rowsTrainedOn } from "../drift/baseline";
import { sketchOf } from "../drift/overlap-sketch";
import { relabel } from "../encoders/ready";
import type { RunReport } from "../run";
import { testClassifier } from "../score-texts";

export interface Teacher {
  classifier: Classifier;
  report: RunReport;
  /** Of its file. */
  bytes: number;
  /** Without it, the split is made again from the seed and `testShare`, and checked against the report. */
  split?: Split;
  testShare?: number;
}

/** A sketch with fewer counters could agree by chance. */
const TELLING_COUNTERS = 8;

/** A checkpoint's folder is left out, as the name goes out with the student. */
export function teacherName({ model, settings: { checkpoint } }: RunReport): string {
  const { name } = findArchitecture(model);
  return model in KNOWN_CHECKPOINTS ? `${name} (${String(checkpoint).split(/[\\/]/).findLast(Boolean)})` : name;
}

/** For each of the teacher's classes, the data's. A ready-made classifier has its own spelling and order. */
function matchClasses(dataset: Dataset, classes: string[]): number[] {
  if (classes.length === dataset.classes.length) {
    if (classes.every((name, c) => name === dataset.classes[c])) return classes.map((_, c) => c);
    const theirs = relabel(dataset, classes)?.labels ?? new Int32Array();
    const ours = classes.map((_, c) => dataset.labels[theirs.indexOf(c)]);
    if (ours.every((label) => label < classes.length)) return ours;
  }
  throw new InputError(
    `The teacher's classes (${quoteList(classes)}) are not the data's (${quoteList(dataset.classes)}): train it on this data first.`,
  );
}

interface MatchedData {
  dataset: Dataset;
  /** The data's class for each of the teacher's. */
  classOf: number[];
}

async function evaluateTeacher(
  { test }: Split,
  { classifier, report: { seed } }: Teacher,
  { dataset, classOf }: MatchedData,
  breathe: Breathe,
): Promise<Evaluation> {
  const { texts, groups, unseenClasses } = dataset;
  const labels = dataset.labels.map((c) => (c < classOf.length ? classOf.indexOf(c) : c));
  const options = { rows: test, unseenClasses, majorityClass: 0, seed, breathe };
  return (await testClassifier(classifier, { texts, labels, groups }, options)).evaluation;
}

/** The report has no row numbers, but it has sums that only the same test rows give. */
async function hasOwnTestRows(split: Split, teacher: Teacher, data: MatchedData, breathe: Breathe): Promise<boolean> {
  const { rows, baseline, evaluation } = teacher.report;
  if (split.test.length !== rows.test) return false;
  if (baseline) {
    const { keys } = await finishWithBreaths(fingerprintRows(data.dataset.texts, rowsTrainedOn(split)), breathe);
    if (sketchOf(new Set(keys)).join() !== baseline.overlapSketch.join()) return false;
    if (baseline.overlapSketch.length >= TELLING_COUNTERS) return true;
  }
  return (await evaluateTeacher(split, teacher, data, breathe)).confusion.join() === evaluation.confusion.join();
}

/** A ready-made classifier has only test rows, so the others are split now. */
function withTrainingRows(dataset: Dataset, { test }: Split, seed: number, breathe: Breathe): Promise<Split> {
  const roles = dataset.roles.slice();
  for (const row of test) roles[row] = ROLES.indexOf("test");
  return finishWithBreaths(splitInSteps({ ...dataset, roles }, { seed }), breathe);
}

/**
 * The split that a student shares with its teacher, the teacher's scores on it, and the data's class for each of the
 * teacher's. The split has no test rows if the teacher may have been trained on any of them.
 */
export async function meetTeacher(
  teacher: Teacher,
  dataset: Dataset,
  breathe: Breathe,
): Promise<{ split: Split; classOf: number[]; evaluation: Evaluation }> {
  const { report, testShare } = teacher;
  const { seed, evaluation } = report;
  if (report.distilled) throw new InputError("This model is itself a student: distil its teacher instead.");
  if (report.rows.test === 0) {
    throw new InputError("The teacher has no test rows to share with a student: test it on labelled data first.");
  }
  if ((await hashDataset(dataset, breathe)) !== report.dataHash) {
    throw new InputError(
      "This is not the data that the teacher was tested on, so its test rows are not known: use the same files, read in the same way.",
    );
  }
  const classOf = matchClasses(dataset, teacher.classifier.classes);
  const split = teacher.split ?? (await finishWithBreaths(splitInSteps(dataset, { seed, testShare }), breathe));
  const data = { dataset, classOf };
  if (teacher.split || (await hasOwnTestRows(split, teacher, data, breathe))) {
    const shared = split.train.length > 0 ? split : await withTrainingRows(dataset, split, seed, breathe);
    return { classOf, evaluation, split: shared };
  }
  if (report.labVersion === version) {
    throw new InputError(
      "The teacher's test rows are not known, as the data was split in another way for it: use the same test share, group column and date split, or train it again.",
    );
  }
  // Another version grouped near-duplicates differently, so its split cannot be reproduced.
  if (dataset.roles.includes(ROLES.indexOf("test"))) return { classOf, evaluation, split };
  if (report.rows.train === 0)
    return { classOf, split, evaluation: await evaluateTeacher(split, teacher, data, breathe) };
  const train = Int32Array.from([...split.train, ...split.test]).sort();
  return { classOf, evaluation, split: { ...split, train, test: new Int32Array(), testNearCopies: 0 } };
}
