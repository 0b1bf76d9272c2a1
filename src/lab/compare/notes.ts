import { describeExcludedCopies, describeLeakage } from "../../basics/leakage-warnings";
import { quoteList } from "../../data/wording";
import type { RunReport } from "../run";
import type { Standing } from "./conclusions";
import { repeatsOf } from "./trials";

/** With fewer repeats than this, their spread is so poorly known that only a large gap can be called real. */
const SHARP_FROM_REPEATS = 5;

export function describeAbsentClasses(labels: string[]): string {
  return `No test row is labelled ${quoteList(labels)}: the macro averages cover the other classes only.`;
}

/** What may flatter or depress a run's scores. */
export function cautionsOn({ rows, evaluation }: RunReport, unseenClasses: string[]): string[] {
  const absentClasses = evaluation.perClass.filter(({ support }) => support === 0).map(({ label }) => label);
  return [
    ...describeLeakage(rows),
    describeExcludedCopies(rows),
    unseenClasses.length > 0 &&
      `Training never saw these classes, so their test rows count as mistakes: ${quoteList(unseenClasses)}.`,
    rows.test > 0 && absentClasses.length > 0 && describeAbsentClasses(absentClasses),
  ].filter((caution) => typeof caution === "string");
}

function method({ plan }: Standing, sameTestRows: boolean): string[] {
  const { over, count } = repeatsOf(plan);
  if (plan.kind === "sweep") {
    return [
      "Values are scored on validation rows that their training never saw. Only the chosen one meets the test rows.",
    ];
  }
  if (count === 1) {
    return ["Gaps are judged by a paired test on the same test rows. Repeats would count the luck of training too."];
  }
  const means = `Scores are means over ${count} ${over}, with their standard deviation.`;
  if (sameTestRows) return [`${means} Gaps are judged against the luck of both training and the test rows.`];
  return [
    `${means} Gaps are judged by a paired t-test that allows for shared training rows.`,
    ...(count < SHARP_FROM_REPEATS
      ? [`With under ${SHARP_FROM_REPEATS} repeats, only a large gap can be called real.`]
      : []),
  ];
}

export function notesOn(standing: Standing, sameTestRows: boolean, unseenClasses: string[]): string[] {
  const { rows } = standing;
  const report = rows.find(({ scoredOn, result }) => scoredOn === "test" && result)?.result?.reports[0];
  const notices = rows.flatMap(({ label, result }) =>
    (result?.reports ?? []).flatMap(({ training }) => training.notices ?? []).map((notice) => `${label}: ${notice}`),
  );
  const cautions = report ? cautionsOn(report, unseenClasses) : [];
  return [...method(standing, sameTestRows), ...cautions, ...new Set(notices)];
}
