import type { Batch } from "../report/batch";
import type { Drift, DriftCheck } from "./types";

type Checks = Record<"words" | "length" | "confidence" | "mix" | "score", DriftCheck> & { labels?: DriftCheck };
type Verdict = Pick<Drift, "verdict" | "headline" | "advice">;

const LABEL_SOME = "Label a hundred of them and score the file again: retrain if accuracy has fallen.";

function unknown(advice: string): Verdict {
  return { verdict: "unknown", headline: "It cannot be told whether the model suits these texts.", advice };
}

/** When to retrain, in words. */
export function verdictOn({ report, trainingKnown, signs, rows, empty, unseen }: Batch, checks: Checks): Verdict {
  const { words, length, confidence, mix, score, labels } = checks;
  const reasons = [
    (words.status === "changed" || length.status === "changed") && "these texts are unlike the ones it learnt from",
    score.status === "changed" &&
      `it is right on ${score.now} of these texts, where ${score.before} was to be expected`,
    labels && "the file has labels that it does not know",
  ].filter(Boolean);
  if (reasons.length > 0) {
    return {
      verdict: "retrain",
      headline: `Retrain the model: ${reasons.join(", and ")}.`,
      advice:
        score.now || labels
          ? "Train it again with this file's labelled texts added."
          : "It needs true labels for a few hundred of these texts, more if you can, added to its training data.",
    };
  }
  if (!trainingKnown && signs.overlap.found()) {
    return unknown("It seems to have trained on many of them, so they look familiar whatever else has changed.");
  }
  if (score.status !== "same" && confidence.status === "changed") {
    return {
      verdict: "watch",
      headline: "The model is less sure of these texts than in its test.",
      advice: LABEL_SOME,
    };
  }
  if (words.status === "same" || score.status === "same") {
    return {
      verdict: "steady",
      headline: "No need to retrain: nothing shows that these texts are harder for the model than its test was.",
      advice: "Retrain when unfamiliar words rise or accuracy falls. Only true labels can show the second.",
    };
  }
  if (unseen < (rows - empty) / 2) {
    return {
      verdict: "steady",
      headline: `No need to retrain: the model's own data already has ${unseen > 0 ? "most of " : ""}these texts.`,
      advice: "Score texts that are new to it to check for drift.",
    };
  }
  if (report.baseline) return unknown("Too few of them, or of its test texts, are new to it.");
  if (mix.status !== "changed") return unknown(`This model file has no record of its training texts. ${LABEL_SOME}`);
  return {
    verdict: "watch",
    headline: "The model answers differently here than in its test.",
    advice: `That may be real news, or texts of another kind: this model file has no record of its training texts. ${LABEL_SOME}`,
  };
}
