import type { ClassCurves } from "../../lab/session";
import { count, percent, quoted, score, shortDuration, signed } from "../common/format";
import type { Series } from "./plot/plot";
import { highest, type ScoredRow } from "./scored-rows";

type Ranked = ClassCurves & { name: string };

const macroF1 = ({ result }: ScoredRow): number => result.scores.macroF1.value;

export function timeCaption(rows: ScoredRow[], time: "trainingSeconds" | "predictionSeconds"): string {
  const leader = highest(rows, macroF1);
  const close = rows.filter(({ gap }) => !gap?.real);
  const quickest = highest(close, ({ result }) => -result[time]);
  const took = ({ result }: ScoredRow): string => shortDuration(result[time]);
  if (quickest !== leader) {
    return `${quickest.label} takes ${took(quickest)} to the ${took(leader)} of ${leader.label}, and is not clearly worse.`;
  }
  return rows.some(({ result }) => result[time] < leader.result[time])
    ? `${leader.label} scores highest in ${took(leader)}, and every quicker model is really worse.`
    : `${leader.label} is both the best and the quickest, at ${took(leader)}.`;
}

export function curvesCaption(series: Series[], isLoss: boolean): string {
  const points = series.flatMap(({ name, points }) => points.map((point) => ({ ...point, name })));
  if (points.length === 0) return "None of these models was validated as it learnt.";
  const { name, x, y } = highest(points, (point) => (isLoss ? -point.y : point.y));
  const epoch = Number(x.toFixed(1));
  return isLoss
    ? `${name} gets the lowest loss on held-out texts, ${score(y)} at epoch ${epoch}. A curve that turns up is memorising.`
    : `${name} peaks highest, with ${percent(y, 1)} of held-out texts right at epoch ${epoch}.`;
}

export function rocCaption(ranked: Ranked[], label: string): string {
  const { name, auc } = highest(ranked, (each) => each.auc);
  return `Given one ${quoted(label)} text and one other, ${name} ranks them rightly most often: ${percent(auc, 1)} of the time (its AUC).`;
}

export function precisionCaption(ranked: Ranked[], label: string): string {
  const { name, averagePrecision, prevalence } = highest(ranked, (each) => each.averagePrecision);
  return `${name} finds ${quoted(label)} most cleanly: its average precision (AP) is ${score(averagePrecision)}, where guessing gets ${score(prevalence)}.`;
}

export function ablationCaption(changed: ScoredRow[]): string {
  const largest = highest(changed, ({ gap }) => Math.abs(gap?.value ?? 0));
  const real = changed.filter(({ gap }) => gap?.real).length;
  const verdict =
    real === 0
      ? "Bars show the reach of luck, and each covers zero."
      : `Bars show the reach of luck: it cannot explain ${real} of the ${changed.length} changes.`;
  return `${quoted(largest.label)} moves the score most, by ${signed(largest.gap?.value ?? 0)}. ${verdict}`;
}

export function sweepCaption(tried: ScoredRow[]): string {
  const [best, worst] = [highest(tried, macroF1), highest(tried, (row) => -macroF1(row))];
  if (macroF1(best) === macroF1(worst)) return `Every value tried scores ${score(macroF1(best))} on validation rows.`;
  return `On validation rows the score runs from ${score(macroF1(worst))}, at ${worst.change?.value}, to ${score(macroF1(best))}, at ${best.change?.value}.`;
}

export function learningCaption(points: { x: number; y: number }[]): string {
  const [last, before] = points.toReversed();
  if (!before) return `With ${count(last.x)} training rows it scores ${score(last.y)}.`;
  return `The last step, from ${count(before.x)} to ${count(last.x)} training rows, changed macro-F1 by ${signed(last.y - before.y)}.`;
}
