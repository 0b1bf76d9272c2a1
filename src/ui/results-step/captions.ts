import type { RunReport, Score } from "../../lab/session";
import type {
  Band,
  Breakdown,
  Cell,
  ConfidenceReport,
  DrivingWords,
  Slice,
  SliceScore,
  Suspects,
  Trade,
} from "../../lab/understand/types";
import { count, counted, percent, quoted, score } from "../common/format";

/** A band of confidence is not judged on fewer texts, nor is a smaller gap worth a warning. */
const LEAST_BAND_ROWS = 30;
const LEAST_GAP = 0.05;

export function againstBaseline({ low, high }: Score, baseline: number): string {
  if (low > baseline) return "clearly better than";
  return high < baseline ? "worse than" : "not clearly better than";
}

/** The cells off the diagonal that hold any texts, fullest first. */
export function mixUps({ confusion }: Breakdown): (Cell & { texts: number })[] {
  return confusion
    .flatMap((row, truth) => row.map((texts, predicted) => ({ truth, predicted, texts })))
    .filter(({ truth, predicted, texts }) => truth !== predicted && texts > 0)
    .sort((a, b) => b.texts - a.texts);
}

export function confusionCaption(evaluation: Breakdown): string {
  const [worst] = mixUps(evaluation);
  if (!worst) return rowsIn(evaluation) > 0 ? "It made no mistakes on the test texts." : "";
  const { label, support } = evaluation.perClass[worst.truth];
  const predicted = evaluation.classes[worst.predicted];
  return `Its commonest mistake is to take ${quoted(label)} for ${quoted(predicted)}: ${counted(worst.texts, "text")}, ${percent(worst.texts / support)} of that class.`;
}

export function classCaption({ perClass }: Breakdown): string {
  const tested = perClass.filter(({ support }) => support > 0).sort((a, b) => a.f1 - b.f1);
  const [weakest] = tested;
  if (!weakest) return "";
  if (weakest.recall === 0) return `It never finds ${quoted(weakest.label)}: more examples of it would help.`;
  if (tested.length > 1 && tested[tested.length - 1].f1 - weakest.f1 < 0.02) {
    return `It does about equally well on every class, with F1 near ${score(weakest.f1)}.`;
  }
  return `${quoted(weakest.label)} is hardest: it finds ${percent(weakest.recall)} of them (recall), and is right ${percent(weakest.precision)} of the times it says so (precision).`;
}

export function rowsIn({ perClass }: Breakdown): number {
  return perClass.reduce((rows, { support }) => rows + support, 0);
}

/** Opens the caption of a panel that describes only what is selected. */
export function amongSelected(rows: number): string {
  return `Only the ${counted(rows, "selected text")}. `;
}

/** A difference of probabilities, in percentage points. */
export function points(share: number, digits = 0): string {
  return (100 * share).toFixed(digits);
}

export function cellName({ truth, predicted }: Cell, names: string[]): string {
  const name = quoted(names[truth]);
  return truth === predicted ? `${name}, read rightly` : `${name} taken for ${quoted(names[predicted])}`;
}

export function bandName({ from, to }: Band): string {
  return from === 0 ? `Under ${percent(to)}` : `${points(from)} to ${percent(to)}`;
}

export function sliceName({ group, isColumn, name }: Slice): string {
  return isColumn ? `${group}: ${name}` : name;
}

/** `weak` has the weakest first. */
export function slicesCaption(slices: SliceScore[], [weakest]: SliceScore[]): string {
  if (weakest) {
    const { accuracy, rows, restAccuracy } = weakest;
    return `It is weakest on ${quoted(sliceName(weakest))}: right on ${percent(accuracy.value)} of those ${counted(rows, "text")}, against ${percent(restAccuracy)} of the rest.`;
  }
  const tested = slices.filter(({ verdict }) => verdict !== "too few").length;
  if (tested === 0) return "There are too few test texts to judge any slice.";
  return `No weak spot shows in the ${counted(tested, "slice")} large enough to judge.`;
}

export function wordsCaption({ classes, done }: DrivingWords, names: string[]): string {
  const [top] = classes
    .flatMap(([first], label) => (first ? [{ ...first, label }] : []))
    .sort((a, b) => b.effect - a.effect);
  if (!top) return `No word that several test texts share moves the model much${done ? "" : " so far"}.`;
  return `${quoted(top.word)} pulls hardest: it adds ${points(top.effect)} points to the probability of ${quoted(names[top.label])}.`;
}

export function calibrationCaption({ bands }: ConfidenceReport): string {
  const judged = bands.filter(({ rows }) => rows >= LEAST_BAND_ROWS);
  if (judged.length === 0) return "There are too few texts to tell whether its confidence can be trusted.";
  const [worst] = judged
    .map((band) => ({ ...band, gap: Math.abs(band.meanConfidence - band.accuracy.value) }))
    .filter(
      ({ gap, meanConfidence: said, accuracy }) => gap >= LEAST_GAP && (said < accuracy.low || said > accuracy.high),
    )
    .sort((a, b) => b.gap * b.rows - a.gap * a.rows);
  const { meanConfidence, accuracy } = worst ?? judged.reduce((a, b) => (b.rows > a.rows ? b : a));
  const example = `when it is about ${percent(meanConfidence)} sure, it is right ${percent(accuracy.value)} of the time.`;
  if (!worst) return `Its confidence shows no clear bias: ${example}`;
  return `It can be ${meanConfidence > accuracy.value ? "too sure of itself" : "too modest"}: ${example}`;
}

export function tradeCaption({ rows, coverage, accuracy }: Trade, all: Trade): string {
  if (rows === all.rows) return "It answers every text. Raise the threshold to leave the doubtful ones to a person.";
  if (rows === 0) return "It is never this sure, so it would answer nothing.";
  return `It would answer ${percent(coverage)} of the texts and be right on ${points(accuracy.low)} to ${percent(accuracy.high)} of those (95% interval), against ${percent(all.accuracy.value)} on all.`;
}

/** Nothing unless the two runs differ only in their corrections. */
export function changeCaption(before: RunReport | undefined, after: RunReport): string {
  const recipe = ({ model, settings }: RunReport): string => JSON.stringify([model, settings]);
  if (!before || recipe(before) !== recipe(after)) return "";
  const [was, is] = [before, after].map(({ evaluation }) => evaluation.macroF1);
  const doubt = is.value >= was.low && is.value <= was.high ? ", which is within the earlier score’s interval" : "";
  return ` Macro-F1 was ${score(was.value)} without them and is ${score(is.value)} now${doubt}.`;
}

export function suspectsCaption({ suspects, disputed, judged }: Suspects): string {
  const labels = `of the ${counted(judged, "training label")}`;
  if (disputed === 0) return `Models that never saw them are sure of no mistake in any ${labels}.`;
  const listed = suspects.filter(({ isTestRow }) => !isTestRow).length;
  const shown = listed < disputed ? `Here are the ${count(listed)} most doubtful` : "The most doubtful come first";
  return `Models that never saw them dispute ${count(disputed)} ${labels}. ${shown}. Read before you change one: often it is the model that is wrong.`;
}
