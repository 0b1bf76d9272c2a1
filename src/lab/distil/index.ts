import { score } from "../../basics/format";
import type { Dataset, Split } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { seededRandom, shuffle } from "../../data/random";
import { finishWithBreaths } from "../../data/steps";
import type { TextStream } from "../../data/text-stream";
import { countOf } from "../../data/wording";
import type { LabelledTexts } from "../../models/architecture";
import { linear } from "../../models/linear";
import type { Lab } from "../lab";
import { type Run, RunControl, type RunReport } from "../run";
import { type Answers, askModel } from "./answers";
import { fitRunLink, measureAll } from "./figures";
import { createHeldOutFilter } from "./held-out-rows";
import { withTaught } from "./taught";
import { meetTeacher, type Teacher, teacherName } from "./teacher";
import { readUnlabelled, siftUnlabelled } from "./unlabelled";

export interface DistilJob {
  teacher: Teacher;
  /** The labelled data that the teacher was tested on. */
  dataset: Dataset;
  unlabelled: TextStream;
  /** A file with more texts is sampled. */
  mostTexts: number;
  /** The characters of the link's fragment. */
  linkBudget: number;
}

export interface DistilProgress {
  phase: string;
  /** While the teacher labels. */
  labelled?: { done: number; total: number };
}

export interface Student extends Run {
  /** What follows "#" in the link that was measured. */
  linkFragment: string | null;
}

/** The teacher's label, for each text that it can judge. */
function lessonsOf(texts: string[], { predictions }: Answers, classOf: (label: string) => number): LabelledTexts {
  const judged = [...predictions.keys()].filter((row) => predictions[row].verdict !== "cannot-judge");
  return {
    texts: judged.map((row) => texts[row]),
    labels: Int32Array.from(judged, (row) => classOf(predictions[row].label)),
  };
}

function leftOut(counts: Record<string, number>): string[] {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => `Left out ${countOf(count, "unlabelled text")} ${reason}.`);
}

function describeUntested({ labVersion, evaluation }: RunReport): string {
  return `The student has no test score: version ${labVersion} split the data in another way, so any labelled row may have trained the teacher, which would inflate the student's score on it. The teacher's macro-F1 on its own test rows was ${score(evaluation.macroF1.value)}. Test the student on another labelled file, or train the teacher again.`;
}

/**
 * Trains a `linear` student on the teacher's training rows and on the unlabelled texts, as the teacher labels them.
 * Stop during the labelling goes on with the texts so far. At any other time it throws `StoppedEarly`.
 */
export async function distil(
  lab: Lab,
  { teacher, dataset, unlabelled, mostTexts, linkBudget }: DistilJob,
  steering: RunControl,
  onProgress: (progress: DistilProgress) => void,
): Promise<Student> {
  let control = steering;
  const started = steering.now();
  const breathe = (): Promise<void> => control.breatheBeforeTraining();
  const { seed } = teacher.report;
  const { classifier } = teacher;

  onProgress({ phase: "Checking the teacher's test rows" });
  const { split, classOf, evaluation } = await meetTeacher(teacher, dataset, breathe);
  onProgress({ phase: "Reading the unlabelled texts" });
  const filter = createHeldOutFilter(dataset, split, unlabelled);
  const read = await readUnlabelled(unlabelled, mostTexts, filter, breathe);
  // In a random order, the texts before a Stop are a fair sample.
  const order = shuffle(Int32Array.from(read.texts.keys()), seededRandom(seed, "distilling"));
  const shuffled = Array.from(order, (row) => read.texts[row]);
  const { texts, heldOut, repeats } = await finishWithBreaths(siftUnlabelled(shuffled, dataset, split), breathe);
  if (texts.length === 0) {
    throw new InputError(
      `Every text of ${unlabelled.name} is in the labelled data already, or nearly so: choose a file of other texts.`,
    );
  }

  await breathe();
  const answers = await askModel(classifier, texts, steering, (done) =>
    onProgress({ phase: "The teacher is labelling", labelled: { done, total: texts.length } }),
  );
  const taught = lessonsOf(texts, answers, (label) => classOf[classifier.classes.indexOf(label)]);
  if (taught.texts.length === 0) {
    await breathe();
    throw new InputError(`The teacher can judge no text of ${unlabelled.name}: check its text column and language.`);
  }
  if (steering.stopped) control = new RunControl();

  async function train(rows: { dataset: Dataset; split: Split }): Promise<Run> {
    const request = { model: linear.id, settings: {}, seed, backend: "cpu", split: rows.split } as const;
    const run = await lab.train(rows.dataset, request, control, () => {});
    // A model that Stop cut short is no fair side of a comparison.
    await breathe();
    return run;
  }
  onProgress({ phase: "Training the student, and the same model without a teacher" });
  const [alone, run] = [await train({ dataset, split }), await train(withTaught({ dataset, split, taught }))];

  const notices = leftOut({
    ...(filter && { [filter.reason]: read.filteredCount }),
    [`beyond a sample of ${mostTexts.toLocaleString("en")}`]: read.total - read.texts.length,
    "as copies or near copies of test or validation texts": heldOut,
    "as copies or near copies of training texts or of one another": repeats,
    "that the teacher had not reached at Stop": texts.length - answers.predictions.length,
    "that the teacher could not judge": answers.predictions.length - taught.texts.length,
  });
  const isTested = split.test.length > 0;
  if (!isTested) notices.push(describeUntested(teacher.report));
  const distilled = { teacher: teacherName(teacher.report), texts: taught.texts.length };
  const report = {
    ...run.report,
    dataHash: alone.report.dataHash,
    inputSchema: dataset.inputSchema,
    seconds: (steering.now() - started) / 1000,
    training: { ...run.report.training, notices },
    // The commonest class is that of the true labels.
    evaluation: { ...run.report.evaluation, majority: alone.report.evaluation.majority },
    distilled,
  };
  const student = { ...run, report, split, taught };

  onProgress({ phase: "Fitting it into a link, and measuring" });
  if (!isTested) return { ...student, linkFragment: await fitRunLink(lab, student, { dataset, linkBudget, control }) };
  const { textsPerSecond } = answers;
  const models = { teacher: { ...teacher, report: { ...teacher.report, evaluation }, textsPerSecond }, student, alone };
  const { figures, linkFragment } = await measureAll(lab, models, { dataset, linkBudget, control });
  return { ...student, report: { ...report, distilled: { ...distilled, figures } }, linkFragment };
}
