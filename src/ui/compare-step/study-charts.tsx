import type { ReactNode } from "react";
import type { Comparison } from "../../lab/session";
import { count } from "../common/format";
import { ablationCaption, learningCaption, sweepCaption } from "./captions";
import { Figure } from "./plot/figure";
import { GREY, INK, REFERENCE } from "./plot/looks";
import type { Point, Series } from "./plot/plot";
import { pointOf, scoredRows } from "./scored-rows";

interface Props {
  comparison: Comparison;
  /** The model and the data, for the title of a picture. */
  origin: string;
}

const SCORE_AXIS = { label: "macro-F1, with 95% interval" };

export function AblationChart({ comparison, origin }: Props): ReactNode {
  const changed = scoredRows(comparison)
    .flatMap((row) => (row.gap ? [{ ...row, gap: row.gap }] : []))
    .sort((a, b) => a.gap.value - b.gap.value);
  if (changed.length === 0) return null;
  const points = (real: boolean): Point[] =>
    changed.flatMap(({ gap }, y): Point[] =>
      gap.real === real ? [{ x: gap.value, y, range: [gap.value - gap.margin, gap.value + gap.margin] }] : [],
    );
  const zero = [-0.5, changed.length - 0.5].map((y) => ({ x: 0, y }));
  const series: Series[] = [
    { name: "More than luck", look: INK, kind: "dots", points: points(true) },
    { name: "Could be luck", look: GREY, kind: "dots", points: points(false) },
    { name: "No change", look: REFERENCE, kind: "line", points: zero },
  ];
  return (
    <Figure
      title="What each change does"
      detail={origin}
      caption={ablationCaption(changed)}
      x={{ label: "change in macro-F1" }}
      y={{ label: "", names: changed.map(({ label }) => label) }}
      series={series.filter((each) => each.points.length > 0)}
    />
  );
}

export function SweepChart({ comparison, origin }: Props): ReactNode {
  const rows = scoredRows(comparison);
  const tried = rows.filter(({ scoredOn }) => scoredOn === "validation");
  const tested = rows.find(({ scoredOn }) => scoredOn === "test");
  const points = tried.map(({ result }, x) => pointOf(x, result.scores.macroF1));
  const series: Series[] = [{ name: "Validation rows", look: INK, kind: "line", points }];
  if (tested) {
    // A little to the side, so that the two intervals do not cover each other.
    const x = tried.findIndex(({ id }) => id === comparison.reference) + 0.08;
    const point = pointOf(x, tested.result.scores.macroF1);
    series.push({ name: "The chosen value, on test rows", look: GREY, kind: "dots", points: [point] });
  }
  const [setting] = tried[0].label.split(":");
  return (
    <Figure
      title="Score by value"
      detail={origin}
      caption={sweepCaption(tried)}
      x={{ label: setting, names: tried.map(({ change }) => String(change?.value)) }}
      y={SCORE_AXIS}
      series={series}
    />
  );
}

export function LearningChart({ comparison, origin }: Props): ReactNode {
  const points = scoredRows(comparison)
    .map(({ result }) => pointOf(result.reports[0].rows.train, result.scores.macroF1))
    .sort((a, b) => a.x - b.x);
  const y = comparison.majority?.scores.macroF1 ?? 0;
  const floor = [0, points[points.length - 1].x].map((x) => ({ x, y }));
  return (
    <Figure
      title="Score by training rows"
      detail={origin}
      caption={learningCaption(points)}
      x={{ label: "training rows", whole: true, format: count }}
      y={SCORE_AXIS}
      series={[
        { name: "On test rows", look: INK, kind: "line", points },
        { name: "Majority class", look: REFERENCE, kind: "line", points: floor },
      ]}
    />
  );
}
