import { score } from "../../basics/format";
import type { BeforeAndAfter } from "./record";

export function conclusionOf({ teacher, student, link, alone, gain }: Omit<BeforeAndAfter, "conclusion">): string {
  const scores = `macro-F1 is ${score(student.macroF1.value)} with the teacher and ${score(alone.macroF1.value)} without`;
  const verdict = !gain.real
    ? `No clear gain: ${scores}, a gap that could be luck.`
    : gain.value > 0
      ? `Distilling helped: ${scores}, a gap too large to be luck.`
      : `Distilling did harm: ${scores}, so train the linear model on your labels instead.`;
  return [
    verdict,
    teacher.macroF1.value <= alone.macroF1.value && "This teacher scores no better than a small model does alone.",
    !link && "No useful model fits in a link of the usual size.",
  ]
    .filter(Boolean)
    .join(" ");
}
