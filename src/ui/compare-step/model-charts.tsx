import { type ReactNode, useState } from "react";
import type { ClassCurves, Comparison } from "../../lab/session";
import { Choice } from "../common/choice";
import { percent, quoted, score } from "../common/format";
import { memberCurves } from "../state/curve";
import { curvesCaption, precisionCaption, rocCaption, timeCaption } from "./captions";
import { Figure } from "./plot/figure";
import { lookOf, REFERENCE } from "./plot/looks";
import type { Series } from "./plot/plot";
import { pointOf, type ScoredRow, scoredRows } from "./scored-rows";

export function ModelCharts({ comparison, origin }: { comparison: Comparison; origin: string }): ReactNode {
  const rows = scoredRows(comparison);
  return (
    <div className="columns figures">
      <ScoreAgainstTime rows={rows} origin={origin} />
      <TrainingCurves rows={rows} origin={origin} />
      <Rankings rows={rows} origin={origin} />
    </div>
  );
}

interface Props {
  rows: ScoredRow[];
  origin: string;
}

/** Curves are not averaged over repeats. */
const firstRunNote = ([row]: ScoredRow[]): string => (row.result.reports.length > 1 ? " (first run)" : "");

const TIMES = [
  { value: "trainingSeconds", label: "Training" },
  { value: "predictionSeconds", label: "Predicting" },
] as const;
const SHORTEST_TIME = 0.001;

function ScoreAgainstTime({ rows, origin }: Props): ReactNode {
  const [time, setTime] = useState<(typeof TIMES)[number]["value"]>("trainingSeconds");
  const activity = time === "trainingSeconds" ? "train" : "predict the test rows";
  return (
    <Figure
      title="Score against time"
      detail={origin}
      caption={timeCaption(rows, time)}
      tools={<Choice label="Time" options={[...TIMES]} value={time} onChange={setTime} />}
      x={{ label: `seconds to ${activity} (log scale)`, log: true }}
      y={{ label: "macro-F1, with 95% interval" }}
      series={rows.map(({ id, label, result }) => ({
        name: label,
        look: lookOf(id),
        kind: "dots",
        points: [pointOf(Math.max(SHORTEST_TIME, result[time]), result.scores.macroF1)],
      }))}
    />
  );
}

const MEASURES = [
  { value: "validationAccuracy", label: "Accuracy" },
  { value: "validationLoss", label: "Loss" },
] as const;

function TrainingCurves({ rows, origin }: Props): ReactNode {
  const firstRun = firstRunNote(rows);
  const [measure, setMeasure] = useState<(typeof MEASURES)[number]["value"]>("validationAccuracy");
  const isLoss = measure === "validationLoss";
  const series = rows.flatMap(({ id, label, result }): Series[] => {
    // A blend's members each start from epoch zero; its last is the one that the other rows do not show.
    const last = memberCurves(result.reports[0].training.curve).at(-1);
    if (!last || last.validation.length === 0) return [];
    const points = last.validation.map((point) => ({ x: point.epoch, y: point[measure] as number }));
    return [{ name: last.member ? `${label} (its ${last.member})` : label, look: lookOf(id), kind: "curve", points }];
  });
  return (
    <Figure
      title="Training curves"
      detail={origin}
      caption={curvesCaption(series, isLoss)}
      tools={<Choice label="Measure" options={[...MEASURES]} value={measure} onChange={setMeasure} />}
      x={{ label: `epoch${firstRun}`, from: 0 }}
      y={
        isLoss
          ? { label: "validation loss" }
          : { label: "validation accuracy", format: (value) => `${Number((100 * value).toFixed(1))}%` }
      }
      series={series}
    />
  );
}

function Rankings({ rows, origin }: Props): ReactNode {
  const firstRun = firstRunNote(rows);
  const classes = rows[0].result.curves;
  const [picked, setPicked] = useState<string>();
  if (classes.length === 0) return null;
  const rarest = classes.reduce((rare, each) => (each.prevalence <= rare.prevalence ? each : rare));
  const { label, prevalence } = classes.find((each) => each.label === picked) ?? rarest;
  const ranked = rows.flatMap((row) => {
    const curves = row.result.curves.find((each) => each.label === label);
    return curves ? [{ ...curves, id: row.id, name: row.label }] : [];
  });
  const lines = (key: "roc" | "precisionRecall", areaName: string, area: (curves: ClassCurves) => number): Series[] =>
    ranked.map((curves) => ({
      name: `${curves.name} (${areaName} ${score(area(curves))})`,
      look: lookOf(curves.id),
      kind: "curve",
      points: curves[key].map(([x, y]) => ({ x, y })),
    }));
  const guessing = (from: number, to: number): Series => ({
    name: "Guessing",
    look: REFERENCE,
    kind: "line",
    points: [
      { x: 0, y: from },
      { x: 1, y: to },
    ],
  });
  const shared = {
    tools: (
      <select
        className="class-select"
        aria-label="Class"
        value={label}
        onChange={({ target }) => setPicked(target.value)}
      >
        {classes.map((each) => (
          <option key={each.label} value={each.label}>
            {each.label} ({percent(each.prevalence)})
          </option>
        ))}
      </select>
    ),
    detail: `${origin}: ${quoted(label)} against the rest`,
  };
  return (
    <>
      <Figure
        {...shared}
        title="ROC"
        caption={rocCaption(ranked, label)}
        x={{ label: `false-positive rate${firstRun}` }}
        y={{ label: "true-positive rate" }}
        series={[...lines("roc", "AUC", ({ auc }) => auc), guessing(0, 1)]}
      />
      <Figure
        {...shared}
        title="Precision and recall"
        caption={precisionCaption(ranked, label)}
        x={{ label: `recall${firstRun}` }}
        y={{ label: "precision", from: 0 }}
        series={[
          ...lines("precisionRecall", "AP", (curves) => curves.averagePrecision),
          guessing(prevalence, prevalence),
        ]}
      />
    </>
  );
}
