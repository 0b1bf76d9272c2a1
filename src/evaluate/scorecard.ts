import type { Metric } from "../basics/metric-names";
import type { Steps } from "../data/steps";
import { decideClass, type ScoredRows } from "./decision-rule";
import type { Evaluation } from "./evaluation";
import { GroupedSample, type GroupIds } from "./grouped-sample";
import type { Score } from "./intervals";
import { type ClassTotals, classScores, classTotals, getPresentClasses, sum } from "./metrics";
import { type ClassCurves, rankClasses } from "./ranking";

/** One for each class that some of the rows have. */
export type RankingCurves = ({ label: string } & ClassCurves)[];

export interface Scorecard {
  scores: Record<Metric, Score>;
  /** What always answering with the commonest training class would score. */
  majority: Record<Metric, number>;
  curves: RankingCurves;
}

/** The mean of per-class proportions. These are independent, so their intervals add in squares (Zou and Donner 2008). */
function averageProportions(samples: GroupedSample[]): Score {
  const shares = samples.map((sample) => sample.getProportion());
  const value = sum(shares.map((share) => share.value)) / shares.length;
  const reach = (end: "low" | "high"): number =>
    Math.hypot(...shares.map((share) => share[end] - share.value)) / shares.length;
  return { value, low: value - reach("low"), high: value + reach("high") };
}

function majorityScores({ classes, majority }: Evaluation, { actual }: ClassTotals): Record<Metric, number> {
  const onlyMajority = (count: number): number[] => classes.map((label) => (label === majority.label ? count : 0));
  const right = onlyMajority(actual[classes.indexOf(majority.label)]);
  const totals = { right, actual, predicted: onlyMajority(sum(actual)) };
  const present = getPresentClasses(totals).map((c) => classScores(totals, c));
  return {
    macroF1: majority.macroF1,
    accuracy: majority.accuracy,
    macroPrecision: sum(present.map(({ precision }) => precision)) / present.length,
    macroRecall: sum(present.map(({ recall }) => recall)) / present.length,
    auc: 0.5,
  };
}

/** Adds what a leaderboard shows to the evaluation of these same rows and probabilities. */
export function* scorecardInSteps(
  evaluation: Evaluation,
  truth: Int32Array,
  scored: ScoredRows,
  groups: GroupIds,
): Steps<Scorecard> {
  const { classes, confusion, accuracy, macroF1 } = evaluation;
  const { probabilities } = scored;
  const totals = classTotals(confusion);
  const ranking = yield* rankClasses(truth, probabilities, classes.length, groups);
  const [precisions, recalls] = [0, 1].map(() => classes.map(() => new GroupedSample()));
  truth.forEach((label, row) => {
    const predicted = decideClass(scored, probabilities, row, probabilities.length / truth.length);
    for (const sample of [precisions[predicted], recalls[label]]) {
      sample.add(Number(label === predicted), groups?.[row] ?? row);
    }
  });
  const present = getPresentClasses(totals);
  return {
    scores: {
      macroF1,
      accuracy,
      macroPrecision: averageProportions(present.map((c) => precisions[c])),
      macroRecall: averageProportions(present.map((c) => recalls[c])),
      auc: ranking.auc,
    },
    majority: majorityScores(evaluation, totals),
    curves: ranking.classes.flatMap((curves, c) => (curves ? [{ label: classes[c], ...curves }] : [])),
  };
}
