import { type ReactNode, useState } from "react";
import { METRIC_NAMES, METRICS, type Metric } from "../../basics/metric-names";
import type { Row, RowResult } from "../../lab/session";
import { count, duration, quoted, score, shortDuration, signed } from "../common/format";
import { useLab } from "../state/store";
import { openRow } from "./actions";
import { ScoreCell } from "./score-cell";
import type { Outcome } from "./store";

interface Column {
  title: string;
  value(result: RowResult): number;
}

const COSTS: (Column & { format(value: number): string })[] = [
  { title: "Parameters", value: ({ parameters }) => parameters, format: count },
  { title: "Training", value: ({ trainingSeconds }) => trainingSeconds, format: shortDuration },
  { title: "Predicting", value: ({ predictionSeconds }) => predictionSeconds, format: shortDuration },
];
const scoreColumn = (metric: Metric): Column => ({
  title: METRIC_NAMES[metric],
  value: ({ scores }) => scores[metric].value,
});
const [HEADLINE, ...OTHER_SCORES] = METRICS.map(scoreColumn);
const REFERENCES = { leaderboard: "Leader", ablation: "Baseline", sweep: "Chosen", "learning-curve": "Baseline" };
const FIRST_TITLES = { leaderboard: "Model", ablation: "Change", sweep: "Value", "learning-curve": "Trained on" };

interface Order {
  column: Column;
  rising: boolean;
}

/** Rows without a result stay last. */
function sorted(rows: Row[], order: Order | null): Row[] {
  if (!order) return rows;
  const key = ({ result }: Row): number =>
    result ? order.column.value(result) * (order.rising ? 1 : -1) : Number.MAX_VALUE;
  return rows.toSorted((a, b) => key(a) - key(b));
}

export function Leaderboard({ outcome }: { outcome: Outcome }): ReactNode {
  const { plan, rows, majority, reference } = outcome.comparison;
  const [order, setOrder] = useState<Order | null>(
    plan.kind === "leaderboard" ? { column: HEADLINE, rising: false } : null,
  );
  const header = (column: Column): ReactNode => {
    const active = order?.column === column;
    // The best comes first: the highest score, or the lowest cost.
    const rising = active ? !order.rising : "format" in column;
    return (
      <th
        key={column.title}
        scope="col"
        className="number"
        aria-sort={active ? (order.rising ? "ascending" : "descending") : undefined}
      >
        <button type="button" onClick={() => setOrder({ column, rising })}>
          {column.title}
        </button>
      </th>
    );
  };
  return (
    <div className="scroll board">
      <table className="table">
        <thead>
          <tr>
            <th scope="col">{FIRST_TITLES[plan.kind]}</th>
            {header(HEADLINE)}
            <th scope="col" className="gap">
              F1 gap
            </th>
            {[...OTHER_SCORES, ...COSTS].map(header)}
          </tr>
        </thead>
        <tbody>
          {sorted(rows, order).map((row) => (
            <tr key={row.id} data-status={row.status}>
              <RowName outcome={outcome} row={row} />
              {row.result ? (
                <Figures row={row} result={row.result} standing={row.id === reference ? REFERENCES[plan.kind] : ""} />
              ) : (
                <td colSpan={METRICS.length + COSTS.length + 1}>
                  <Status row={row} repeats={"repeats" in plan ? plan.repeats.count : 1} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
        {majority && (
          <tfoot>
            <tr>
              <th scope="row">
                Majority class
                <small>always {quoted(majority.label)}</small>
              </th>
              {METRICS.map((metric, i) => [
                <td key={metric} className="number">
                  {score(majority.scores[metric])}
                </td>,
                i === 0 && <td key="gap" />,
              ])}
              <td colSpan={COSTS.length} />
            </tr>
          </tfoot>
        )}
      </table>
    </div>
  );
}

function RowName({ outcome, row }: { outcome: Outcome; row: Row }): ReactNode {
  const link = (step: "results" | "explain", name: string): ReactNode => (
    <button
      type="button"
      className="link"
      aria-label={`${name}: ${row.label}`}
      onClick={() => openRow(outcome, row, step)}
    >
      {name}
    </button>
  );
  return (
    <th scope="row">
      <b>{row.label}</b>
      {row.scoredOn === "validation" && <small>on validation rows</small>}
      {row.scoredOn === "test" && row.result && (
        <small>
          {outcome.comparison.plan.kind === "sweep" && "on test rows · "}
          {link("results", "Results")} · {link("explain", "Explain")}
        </small>
      )}
    </th>
  );
}

function Figures({ row: { gap }, result, standing }: { row: Row; result: RowResult; standing: string }): ReactNode {
  const [headline, ...others] = METRICS.map((metric) => <ScoreCell key={metric} measure={result.scores[metric]} />);
  return (
    <>
      {headline}
      <td className={gap?.real ? "gap real" : "gap"} title={gap?.sentence}>
        {gap ? signed(gap.value) : standing}
        {gap && <small>{gap.short}</small>}
      </td>
      {others}
      {COSTS.map(({ title, value, format }) => (
        <td key={title} className="number">
          {format(value(result))}
        </td>
      ))}
    </>
  );
}

function Status({ row: { status, error }, repeats }: { row: Row; repeats: number }): ReactNode {
  if (status === "running") return <Running repeats={repeats} />;
  if (status === "failed") return <span className="problem">Failed. {error}</span>;
  return status === "waiting" ? "Waiting" : "Stopped before it finished";
}

function Running({ repeats }: { repeats: number }): ReactNode {
  const run = useLab((state) => state.run);
  if (!run) return null;
  const { status, phase, progress, repeat = 0 } = run;
  const parts = [
    status === "paused" && "Paused",
    repeats > 1 && `Run ${repeat + 1} of ${repeats}`,
    phase || progress?.point.member,
    !phase && progress && `Epoch ${progress.point.epoch.toFixed(1)}, roughly ${duration(progress.secondsLeft)} left`,
  ];
  return parts.filter(Boolean).join(" · ");
}
