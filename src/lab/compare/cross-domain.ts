import { score } from "../../basics/format";
import { type Dataset, ROLES } from "../../data/dataset";
import { fingerprint } from "../../data/fingerprints";
import { InputError } from "../../data/input-error";
import { labelKey } from "../../data/labels";
import { indices } from "../../data/random";
import { type Breathe, finishWithBreaths } from "../../data/steps";
import { groupTestRows } from "../../data/test-groups";
import { countOf, quoteList } from "../../data/wording";
import type { Score } from "../../evaluate/evaluation";
import { scorecardInSteps } from "../../evaluate/scorecard";
import type { Classifier } from "../../models/architecture";
import { commonestClass } from "../../train/class-weights";
import { hashDataset } from "../data-hash";
import { OverlapCheck } from "../drift/overlap-sketch";
import { type InputFile, type OpenedData, openData, type ReadOptions } from "../inspect";
import type { RunReport } from "../run";
import { testClassifier } from "../score-texts";
import { describeAbsentClasses } from "./notes";
import type { CrossDomain } from "./types";

interface CrossDomainJob {
  breathe(): Promise<void>;
  /** The data that the model was trained on, if it is at hand. */
  trainedOn?: Dataset;
}

/** Opens files to be scored. No class is too rare for that, and a file's name gives it no role. */
export function openOtherDomain(files: InputFile[], options: ReadOptions = {}): Promise<OpenedData> {
  return openData(
    files.map((file) => ({ ...file, role: "train" })),
    { minClassRows: 1, ...options },
  );
}

/** The rows of `texts` that neither duplicate nor nearly duplicate a text that the model may have trained on. */
async function findUnseenRows(texts: string[], own: Dataset, breathe: Breathe): Promise<Int32Array> {
  const trainingTexts = own.texts.filter((_, row) => ROLES[own.roles[row]] !== "test");
  const groups = await finishWithBreaths(groupTestRows({ texts: trainingTexts.concat(texts) }), breathe);
  const trainingGroups = new Set(groups.subarray(0, trainingTexts.length));
  return indices(texts.length).filter((row) => !trainingGroups.has(groups[trainingTexts.length + row]));
}

/** Without the model's data, its report still reveals an identical data set or a large overlap. */
async function overlapsTraining(other: Dataset, report: RunReport, breathe: Breathe): Promise<boolean> {
  if (report.rows.train > 0 && (await hashDataset(other, breathe)) === report.dataHash) return true;
  const overlap = new OverlapCheck(report.baseline?.overlapSketch ?? []);
  for (const key of new Set((await finishWithBreaths(fingerprint(other.texts), breathe)).keys)) overlap.add(key);
  return overlap.found();
}

/** Whether the scored rows include texts that the model trained on. */
type Leakage = "absent" | "present" | "unknown";

/** The two scores come from different rows, so their intervals' reaches add in squares. */
function conclude(away: Score, home: Score | undefined, sameClasses: boolean, leakage: Leakage): string {
  if (leakage === "present") {
    return `This file holds texts that the model trained on, so its macro-F1 of ${score(away.value)} here says nothing about new texts.`;
  }
  if (!home)
    return `Macro-F1 is ${score(away.value)} on this file. The model has no test rows of its own to set beside it.`;
  const opening = `Macro-F1 is ${score(away.value)} on this file and ${score(home.value)} on the model's own test rows`;
  if (!sameClasses) return `${opening}, but these are averages over different classes.`;
  const [lower, higher] = away.value < home.value ? [away, home] : [home, away];
  const margin = Math.hypot(lower.high - lower.value, higher.value - higher.low);
  if (higher.value - lower.value <= margin) return `${opening}: a gap that could be luck.`;
  if (lower === away) return `${opening}: it does really worse here.`;
  return leakage === "absent"
    ? `${opening}: it does really better here.`
    : `${opening}: either these texts are easier, or it trained on some of them.`;
}

function notesOn(
  { unseenClasses, absentClasses, overlap }: Omit<CrossDomain, "conclusion" | "notes">,
  leakage: Leakage,
): string[] {
  return [
    unseenClasses.length > 0 && `The model does not know ${quoteList(unseenClasses)}, so those rows count as mistakes.`,
    absentClasses.length > 0 && describeAbsentClasses(absentClasses),
    overlap === null && "The model's own data is not at hand, so texts that it has already seen were not looked for.",
    overlap &&
      leakage !== "present" &&
      `Left out, as copies of texts in the model's own data: ${countOf(overlap, "row")}.`,
  ].filter((note) => typeof note === "string");
}

/** Scores another labelled data set, less the rows known from training. Classes are matched by name, whatever their case or order. */
export async function crossDomain(
  classifier: Classifier,
  report: RunReport,
  other: Dataset,
  { breathe, trainedOn }: CrossDomainJob,
): Promise<CrossDomain> {
  const { classes } = classifier;
  const { texts } = other;
  const names = [...other.classes, ...other.unseenClasses];
  const known = classes.map(labelKey);
  const unseenClasses = names.filter((name) => !known.includes(labelKey(name)));
  if (unseenClasses.length === names.length) {
    throw new InputError(
      `The file's classes (${quoteList(names)}) are not the model's (${quoteList(classes)}): rename its labels to match.`,
    );
  }
  const keys = [...known, ...unseenClasses.map(labelKey)];
  const places = names.map((name) => keys.indexOf(labelKey(name)));
  const labels = other.labels.map((label) => places[label]);

  const unseenRows = trainedOn && (await findUnseenRows(texts, trainedOn, breathe));
  const rows = unseenRows?.length ? unseenRows : indices(texts.length);
  const truth = rows.map((row) => labels[row]);
  let leakage: Leakage = unseenRows && !report.distilled ? "absent" : "unknown";
  if (unseenRows ? unseenRows.length === 0 : await overlapsTraining(other, report, breathe)) leakage = "present";

  const { accuracy, macroF1, majority } = report.evaluation;
  const home = report.rows.test > 0 ? { accuracy, macroF1 } : null;
  // An untested model has no commonest class of its own, so the file's stands in.
  const majorityClass = home ? classes.indexOf(majority.label) : commonestClass(truth, classes.length);
  const scoring = { unseenClasses, majorityClass, seed: report.seed, breathe, rows };
  const { probabilities, evaluation, groups } = await testClassifier(classifier, { ...other, labels }, scoring);
  const { scores, curves } = await finishWithBreaths(
    scorecardInSteps(evaluation, truth, { probabilities, decisionWeights: classifier.decisionWeights }, groups),
    breathe,
  );
  const result = {
    model: report.model,
    rows: rows.length,
    evaluation,
    scores,
    curves,
    home,
    unseenClasses,
    absentClasses: classes.filter((_, label) => !truth.includes(label)),
    overlap: unseenRows ? texts.length - unseenRows.length : null,
  };
  const homeHasAll = report.evaluation.perClass.every(({ support }, label) => support > 0 && label < classes.length);
  const sameClasses = homeHasAll && unseenClasses.length + result.absentClasses.length === 0;
  const notes = notesOn(result, leakage);
  if (report.distilled) notes.push("The texts that its teacher labelled were not looked for, and may be in this file.");
  return { ...result, conclusion: conclude(scores.macroF1, home?.macroF1, sameClasses, leakage), notes };
}
