import { percent } from "../../basics/format";
import { countOf } from "../../data/wording";
import { accuracy, type Confusion, classTotals, macroF1, share, sum } from "../../evaluate/metrics";
import type { Batch } from "../report/batch";
import { getTestDesignEffect } from "../report/error-rates";
import { THIN_BELOW } from "../report/shares";
import type { Tally } from "../report/tally";
import type { Spread } from "./moments";
import type { TextProfile } from "./text-statistics";
import type { Drift, DriftCheck } from "./types";
import { verdictOn } from "./verdict";

/** A sign must be beyond luck, by this many standard errors, and also large enough to matter. */
const BEYOND_LUCK = 3.5;
const LEAST_CHANGE = { unfamiliar: 0.08, length: Math.log(2.5), confidence: 0.07, mix: 0.1, accuracy: 0.05 };
const LEAST_TEXTS = 10;
/** With a larger share of texts that it cannot judge, or of labels that it does not know, a model is out of its depth. */
const MOST_UNJUDGED = 0.25;
const MOST_UNKNOWN_LABELS = 0.05;

const statusOf = (change: number, variance: number, least: number): DriftCheck["status"] =>
  change >= least && change > BEYOND_LUCK * Math.sqrt(variance) ? "changed" : "same";

/** `harm` turns a change in the mean into its size in the bad direction. */
function compareMeans(
  before: Spread | undefined,
  now: Spread,
  { harm, least, show = percent }: { harm(change: number): number; least: number; show?(mean: number): string },
): Omit<DriftCheck, "name" | "detail"> {
  const shown = (spread?: Spread): string | null => (spread && spread.count > 0 ? show(spread.mean) : null);
  const figures = { before: shown(before), now: shown(now) };
  if (!before || Math.min(before.count, now.count) < LEAST_TEXTS) return { ...figures, status: "unknown" };
  const variance = before.variance / before.count + before.variance / now.count;
  return { ...figures, status: statusOf(harm(now.mean - before.mean), variance, least) };
}

function checkLength({ signs }: Batch, reference?: TextProfile): DriftCheck {
  const show = (mean: number): string => countOf(Math.round(Math.exp(mean)), "word");
  return {
    name: "Length",
    ...compareMeans(reference?.logLength, signs.texts.getProfile().logLength, {
      harm: Math.abs,
      least: LEAST_CHANGE.length,
      show,
    }),
    detail: "A typical text. What a model learnt from tweets does not carry over to long reviews, or the reverse.",
  };
}

function checkWords({ signs }: Batch, reference?: TextProfile): DriftCheck {
  const name = "Unfamiliar words";
  const texts = sum(signs.picked);
  const compared = compareMeans(reference?.unfamiliar, signs.texts.getProfile().unfamiliar, {
    harm: (change) => change,
    least: LEAST_CHANGE.unfamiliar,
  });
  const isLost = texts >= LEAST_TEXTS && signs.unjudged > MOST_UNJUDGED * texts;
  const meaning = reference
    ? "The share of a text's words that were rare or absent in training."
    : "This model file does not record how familiar its test texts were.";
  if (!isLost || compared.status === "changed") return { name, ...compared, detail: meaning };
  const lost = `The model knows almost no word of ${percent(signs.unjudged / texts)} of these texts.`;
  return { name, ...compared, status: "changed", detail: `${meaning} ${lost}` };
}

/** Texts that differ from the test rows as a whole have not drifted if they resemble one of the training files. */
function checkTexts(batch: Batch): DriftCheck[] {
  const { baseline } = batch.report;
  const [overall, ...bySource] = [baseline, ...(baseline?.sources ?? [])].map((reference) =>
    [checkWords, checkLength].map((check) => check(batch, reference)),
  );
  if (overall.every(({ status }) => status !== "changed")) return overall;
  const match = bySource.find((checks) => checks.every(({ status }) => status === "same"));
  const note = "The first figure is for the training file that these texts resemble.";
  return match?.map((check) => ({ ...check, detail: `${check.detail} ${note}` })) ?? overall;
}

function checkConfidence({ report, signs }: Batch): DriftCheck {
  return {
    name: "Confidence",
    ...compareMeans(report.baseline?.confidence, signs.confidence.spread(), {
      harm: (change) => -change,
      least: LEAST_CHANGE.confidence,
    }),
    detail: "The probability that the model gives its answer, on average.",
  };
}

function checkMix({ report, signs, classes }: Batch): DriftCheck {
  const { predicted } = classTotals(report.evaluation.confusion);
  const [tested, texts] = [report.rows.test, sum(signs.picked)];
  const moves = classes.map((name, c) => {
    const [before, now] = [share(predicted[c], tested), share(signs.picked[c], texts)];
    const pooled = share(predicted[c] + signs.picked[c], tested + texts);
    return {
      name,
      before,
      now,
      size: Math.abs(now - before),
      variance: pooled * (1 - pooled) * (getTestDesignEffect(report.evaluation) / tested + 1 / texts),
    };
  });
  const [{ name, before, now, size, variance }] = moves.sort((a, b) => b.size - a.size);
  return {
    name: "Class mix",
    before: tested > 0 ? percent(before) : null,
    now: texts > 0 ? percent(now) : null,
    status: Math.min(tested, texts) < THIN_BELOW ? "unknown" : statusOf(size, variance, LEAST_CHANGE.mix),
    detail: `How often the model answers ${name}, the class that moved most. A move can be real news, and alone is no reason to retrain.`,
  };
}

/** The test accuracy is weighted to the batch's own classes, so that a batch of hard ones is not blamed on the model. */
function checkScore({ report, classes, trainingKnown }: Batch, { confusion, labelsAreEchoes }: Tally): DriftCheck {
  const totals = classTotals(confusion.map((row, c) => (c < classes.length ? row : row.map(() => 0))));
  const rows = sum(totals.actual);
  const unknown = { name: "Accuracy", before: null, now: null, status: "unknown" } as const;
  if (labelsAreEchoes) {
    const detail =
      "The labels match the model on every text, so they look like its own predictions, which prove nothing.";
    return { ...unknown, detail };
  }
  if (rows < THIN_BELOW) {
    return {
      ...unknown,
      detail: `It takes true labels for ${THIN_BELOW} different texts that are new to the model, and this file has ${rows}.`,
    };
  }
  const parts = classes.map((_, c) => ({ ...report.evaluation.perClass[c], weight: totals.actual[c] / rows }));
  const expected = sum(parts.map(({ weight, recall }) => weight * recall));
  const designEffect = getTestDesignEffect(report.evaluation);
  const variance = sum(
    parts.map(({ weight, recall, support }) => {
      const smoothed = (recall * support + 1) / (support + 2);
      return smoothed * (1 - smoothed) * (weight / rows + (designEffect * weight ** 2) / (support + 2));
    }),
  );
  const now = accuracy(totals);
  const isTested = report.rows.test > 0;
  const status = isTested ? statusOf(expected - now, variance, LEAST_CHANGE.accuracy) : "unknown";
  // Texts that were trained on can only flatter a score, so a fall counts whatever the file holds.
  if (!trainingKnown && status !== "changed") {
    const detail =
      "The model may have trained on these texts, so its score on them is no evidence. Open its training data to find out.";
    return { ...unknown, detail };
  }
  const basis = trainingKnown
    ? " that the model did not train on"
    : ", some of which the model may even have trained on";
  const detail = `On ${countOf(rows, "labelled text")}${basis}; macro-F1 is ${macroF1(totals).toFixed(3)}. The test figure is for the same mix of classes.`;
  return { ...unknown, before: isTested ? percent(expected) : null, now: percent(now), status, detail };
}

function checkLabels(confusion: Confusion): DriftCheck | undefined {
  const { actual } = classTotals(confusion);
  const strange = actual[actual.length - 1];
  if (strange < LEAST_TEXTS || strange < MOST_UNKNOWN_LABELS * sum(actual)) return;
  const detail = "Labelled texts whose label is none of the model's classes, so that it can never be right.";
  return { name: "New labels", before: null, now: percent(strange / sum(actual)), status: "changed", detail };
}

export function checkDrift(batch: Batch, tally: Tally): Drift {
  const [words, length] = checkTexts(batch);
  const [confidence, mix] = [checkConfidence, checkMix].map((check) => check(batch));
  const score = checkScore(batch, tally);
  const labels = checkLabels(tally.confusion);
  return {
    ...verdictOn(batch, { words, length, confidence, mix, score, labels }),
    checks: [words, length, confidence, mix, score, ...(labels ? [labels] : [])],
  };
}
