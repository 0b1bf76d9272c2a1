import type { Breathe } from "../../data/steps";
import { paced } from "../../text/paced";
import { STRUCTURAL_FEATURES, structuralFeatures } from "../../text/structure";
import type { Sample } from "./sample";
import type { ClassProfile } from "./types";

const CDF_POINTS = 100;

/** The points are exact, and at most `CDF_POINTS`: one at each percentile. */
export function describeLengths(lengths: number[]): Pick<ClassProfile, "lengthCdf" | "medianTokens"> {
  if (lengths.length === 0) return { lengthCdf: [], medianTokens: null };
  const sorted = Int32Array.from(lengths).sort();
  const percentiles = Array.from(
    { length: CDF_POINTS },
    (_, i) => sorted[Math.ceil(((i + 1) * sorted.length) / CDF_POINTS) - 1],
  );
  return {
    lengthCdf: Array.from(new Set(percentiles), (tokens) => ({
      tokens,
      share: (sorted.lastIndexOf(tokens) + 1) / sorted.length,
    })),
    medianTokens: (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2,
  };
}

export async function meanStructure(
  { texts, labels, byClass }: Sample,
  breathe: Breathe,
): Promise<ClassProfile["structure"][]> {
  const sums = byClass.map(() => STRUCTURAL_FEATURES.map(() => 0));
  await paced(texts.length, breathe, (row) => {
    for (const [feature, value] of structuralFeatures(texts[row]).entries()) sums[labels[row]][feature] += value;
    return texts[row].length;
  });
  return byClass.map(({ length }, label) => (length === 0 ? null : sums[label].map((sum) => sum / length)));
}
