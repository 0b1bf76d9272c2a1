import { score } from "../basics/format";
import type { RunReport } from "../lab/run";
import { tableLines } from "./terminal";

/** A matrix with more classes than this is too wide for a terminal. */
const MAX_MATRIX_CLASSES = 12;

const ENDINGS = {
  epochs: "it reached the last epoch",
  patience: "the validation loss stopped falling",
  convergence: "it converged",
  user: "you stopped it",
  budget: "its time was up",
  divergence: "the loss grew without bound",
};

const whole = (value: number): string => Math.round(value).toLocaleString("en");

export function reportJson({ model, backend, evaluation, training, ...rest }: RunReport): object {
  const { accuracy, macroF1 } = evaluation;
  const scores = {
    ...evaluation,
    accuracy: accuracy.value,
    macroF1: macroF1.value,
    intervals: { accuracy: [accuracy.low, accuracy.high], macroF1: [macroF1.low, macroF1.high] },
  };
  return {
    model,
    backend: backend.name,
    ...(rest.rows.test > 0 ? scores : { classes: evaluation.classes }),
    ...rest,
    rowsPerSecond: training.rowsPerSecond,
    bestEpoch: training.bestEpoch,
    endedBy: training.endedBy,
    members: training.members,
    notices: training.notices,
    backendDetail: backend.detail,
    scoringBackend: rest.scoringBackend?.name,
  };
}

export function reportLines({ model, backend, evaluation, training, rows, parameters, seconds }: RunReport): string[] {
  const members = training.members?.map(({ name, share }) => `${name} ${Math.round(100 * share)}%`);
  const origin = members
    ? `the shares of the vote are ${members.join(", ")}`
    : `the weights are from epoch ${Number(training.bestEpoch.toFixed(2))}`;
  return [
    `${model}: ${whole(parameters)} parameters, ${seconds.toFixed(1)} s on ${backend.name}, ${whole(training.rowsPerSecond)} rows/s.`,
    `Training ended because ${ENDINGS[training.endedBy]}; ${origin}.`,
    ...(training.notices ?? []),
    `Rows: ${whole(rows.train)} training, ${whole(rows.validation)} validation, ${whole(rows.test)} test.`,
    "",
    ...scoreLines(evaluation),
  ];
}

export function scoreLines(evaluation: RunReport["evaluation"]): string[] {
  const { majority } = evaluation;
  const headline = (name: string, key: "macroF1" | "accuracy"): string[] => {
    const { value, low, high } = evaluation[key];
    return [name, score(value), `${score(low)} to ${score(high)}`, score(majority[key])];
  };
  return [
    ...tableLines([
      ["On the test rows", "score", "95% interval", `always "${majority.label}"`],
      headline("Macro-F1", "macroF1"),
      headline("Accuracy", "accuracy"),
    ]),
    "",
    ...classLines(evaluation),
  ];
}

/** The scores of each class, and the confusion matrix. */
export function classLines({ classes, confusion, perClass }: RunReport["evaluation"]): string[] {
  return [
    ...tableLines([
      ["Class", "precision", "recall", "F1", "rows"],
      ...perClass.map((row) => [row.label, score(row.precision), score(row.recall), score(row.f1), whole(row.support)]),
    ]),
    "",
    ...(classes.length > MAX_MATRIX_CLASSES
      ? ["The confusion matrix is too wide to show here: --json has it."]
      : tableLines([["True \\ predicted", ...classes], ...confusion.map((row, c) => [classes[c], ...row.map(whole)])])),
  ];
}
