import { listOf, score } from "../../basics/format";
import type { Gap } from "../../evaluate/gaps";

export function names(rows: { label: string }[]): string {
  return listOf(rows.map(({ label }) => `“${label}”`));
}

export function describeGap(gap: Gap, label: string, reference: string): { short: string; sentence: string } {
  if (gap.value === 0) return { short: "the same", sentence: `“${label}” scores the same as “${reference}”.` };
  const side = gap.value > 0 ? "better" : "worse";
  const opening = `“${label}” is ${score(Math.abs(gap.value))} ${side} than “${reference}” in macro-F1`;
  if (gap.real) return { short: `really ${side}`, sentence: `${opening}, which is more than luck explains.` };
  return { short: "could be luck", sentence: `${opening}, but luck alone can give a gap of ${score(gap.margin)}.` };
}
