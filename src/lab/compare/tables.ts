import { METRIC_NAMES, METRICS, type Metric } from "../../basics/metric-names";
import type { Cell, ScoreCell, Table } from "../../store/table-text";
import { repeatsOf } from "./trials";
import type { Comparison, CrossDomain, Row } from "./types";

const METRIC_COLUMNS = METRICS.map((metric) => ({ title: METRIC_NAMES[metric], digits: 3 }));

const KINDS = {
  leaderboard: { heading: "Model", reference: "leader" },
  ablation: { heading: "Change", reference: "" },
  sweep: { heading: "Value, on the validation rows", reference: "best" },
  "learning-curve": { heading: "Trained on", reference: "" },
};

const scoreCells = (scores: Partial<Record<Metric, ScoreCell | number>>): Cell[] =>
  METRICS.map((metric) => {
    const cell = scores[metric];
    return typeof cell === "number" ? { value: cell } : (cell ?? null);
  });

const always = (label: string): string => `Always “${label}”`;

export function comparisonTable({ plan, rows, reference, majority, conclusion }: Comparison): Table {
  const kind = KINDS[plan.kind];
  const verdict = ({ id, status, error, gap }: Row): string => {
    if (status !== "done") return error === undefined ? status : `failed: ${error}`;
    return id === reference ? kind.reference : (gap?.short ?? "");
  };
  const extra: { column: Table["columns"][number]; of(row: Row): Cell }[] = [
    { column: { title: "Gap", digits: 3 }, of: ({ gap }) => gap?.value ?? null },
    { column: { title: "Parameters", digits: 0 }, of: ({ result }) => result?.parameters ?? null },
    { column: { title: "Training (s)", digits: 1 }, of: ({ result }) => result?.trainingSeconds ?? null },
    { column: { title: "Prediction (s)", digits: 2 }, of: ({ result }) => result?.predictionSeconds ?? null },
    { column: { title: "Verdict" }, of: verdict },
  ];
  if (plan.kind === "sweep") extra.unshift({ column: { title: "Scored on" }, of: ({ scoredOn }) => scoredOn });
  if (plan.kind === "learning-curve") {
    extra.unshift({ column: { title: "Rows", digits: 0 }, of: ({ result }) => result?.reports[0].rows.train ?? null });
  }
  const { over, count } = repeatsOf(plan);
  const reading = count > 1 ? `Mean ± standard deviation over ${count} ${over}` : "Brackets hold 95% intervals";
  return {
    caption: `${conclusion} ${reading}; AUC is a macro average.`,
    columns: [{ title: kind.heading }, ...METRIC_COLUMNS, ...extra.map(({ column }) => column)],
    rows: [
      ...rows.map((row) => [row.label, ...scoreCells(row.result?.scores ?? {}), ...extra.map(({ of }) => of(row))]),
      ...(majority ? [[always(majority.label), ...scoreCells(majority.scores), ...extra.map(() => null)]] : []),
    ],
  };
}

export function crossDomainTable({ scores, home, evaluation: { majority }, conclusion }: CrossDomain): Table {
  return {
    caption: `${conclusion} Brackets hold 95% intervals; AUC is a macro average.`,
    columns: [{ title: "Scored on" }, ...METRIC_COLUMNS],
    rows: [
      ["This file", ...scoreCells(scores)],
      ...(home ? [["Its own test rows", ...scoreCells(home)]] : []),
      [`${always(majority.label)}, on this file`, ...scoreCells(majority)],
    ],
  };
}
