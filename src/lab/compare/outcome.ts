import { METRICS, type Metric } from "../../basics/metric-names";
import type { Dataset } from "../../data/dataset";
import type { Steps } from "../../data/steps";
import { groupTestRows } from "../../data/test-groups";
import { decideClasses } from "../../evaluate/decision-rule";
import { mean, sampleVariance } from "../../evaluate/gaps";
import { type Scorecard, scorecardInSteps } from "../../evaluate/scorecard";
import type { Run, RunReport } from "../run";
import type { Measure, RowResult } from "./types";

/** What a comparison keeps of a run: no weights, and no texts. */
export interface Outcome extends Scorecard {
  report: RunReport;
  truth: Int32Array;
  answers: Int32Array;
  groups: Int32Array;
}

export function* outcomeInSteps({ report, test }: Pick<Run, "report" | "test">, dataset: Dataset): Steps<Outcome> {
  const { labels, classes } = dataset;
  const truth = test.rows.map((row) => labels[row]);
  const answers = decideClasses(test, classes.length);
  const groups = yield* groupTestRows(dataset, test.rows);
  const scorecard = yield* scorecardInSteps(report.evaluation, truth, test, groups);
  return { report, truth, answers, groups, ...scorecard };
}

export function byMetric<Value>(of: (metric: Metric) => Value): Record<Metric, Value> {
  return Object.fromEntries(METRICS.map((metric) => [metric, of(metric)])) as Record<Metric, Value>;
}

function measure(outcomes: Outcome[], metric: Metric): Measure {
  const all = (part: "value" | "low" | "high"): number[] => outcomes.map(({ scores }) => scores[metric][part]);
  const spread = outcomes.length > 1 ? Math.sqrt(sampleVariance(all("value"))) : null;
  return { value: mean(all("value")), low: mean(all("low")), high: mean(all("high")), spread };
}

export function resultOf(outcomes: Outcome[]): RowResult {
  const reports = outcomes.map(({ report }) => report);
  return {
    scores: byMetric((metric) => measure(outcomes, metric)),
    parameters: Math.round(mean(reports.map(({ parameters }) => parameters))),
    trainingSeconds: mean(reports.map(({ seconds, predictionSeconds }) => seconds - predictionSeconds)),
    predictionSeconds: mean(reports.map(({ predictionSeconds }) => predictionSeconds)),
    reports,
    curves: outcomes[0].curves,
  };
}
