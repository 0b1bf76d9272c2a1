import type { Figure, TrendReport } from "../../lab/report/types";
import { counted, percent } from "../common/format";

export function range({ share }: Figure): string {
  return `${percent(share.low)} to ${percent(share.high)}`;
}

/** Where a share comes from. */
export function sourceOf({ rows, labelled }: Figure, method: TrendReport["method"]): string {
  if (rows === 0) return "nothing to go by";
  if (labelled === rows) return "true labels";
  const predictions = method === "corrected" ? "corrected predictions" : "the model’s predictions";
  return labelled === 0 ? predictions : `${percent(labelled / rows)} true labels, the rest ${predictions}`;
}

export function inWords(figure: Figure, { watched, method }: TrendReport): string {
  const basis = `${counted(figure.rows, "text")}, ${sourceOf(figure, method)}`;
  return `${percent(figure.share.value)} ${watched} (${figure.thin ? "too few to judge" : range(figure)}); ${basis}`;
}

/** A change in a share, in percentage points. */
export function points(change: number): string {
  const whole = Math.round(100 * change);
  return `${whole < 0 ? "−" : whole > 0 ? "+" : ""}${Math.abs(whole)}`;
}
