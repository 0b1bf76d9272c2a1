import { MAX_GROUPS } from "../../basics/report-limits";
import { countOf, quote } from "../../data/wording";
import type { Drift } from "../drift/types";
import type { Batch } from "./batch";
import type { ReportChoices } from "./choices";
import { SINGLETON } from "./duplicates";
import type { ErrorRates } from "./error-rates";
import { THIN_BELOW } from "./shares";
import type { Tally } from "./tally";

/** Why the model's errors on this batch are not known, if they are not. */
export function findDoubt(
  { report, signs, trainingKnown }: Batch,
  drift: Drift,
  errors: ErrorRates | null,
): string | null {
  if (report.rows.test === 0) return "the model was never tested, so its errors are not known";
  if (drift.verdict === "retrain") {
    return "these texts differ from the model's test texts, so its errors on them are not known";
  }
  if (!trainingKnown && signs.overlap.found()) {
    return "the model seems to have trained on many of these texts, and which ones is not known without its data";
  }
  return errors ? null : "the model confuses this class too often, or was tested on too few texts of it";
}

export function warningOf(doubt: string | null, { rows, labelsAreEchoes }: Tally, drift: Drift): string | null {
  if (rows.predicted === 0) return null;
  if (doubt) return `Treat these shares as rough: ${doubt}. They may be off by more than the ranges shown.`;
  if (labelsAreEchoes) {
    return "The label column matches the model on every text, so it seems to hold predictions. It is not counted as true labels.";
  }
  return drift.verdict === "watch"
    ? `${drift.headline} Its known errors may not hold here, so check these shares against some texts.`
    : null;
}

export function notesOn(
  batch: Batch,
  choices: ReportChoices,
  { rows, dates, tracks, labelMatching, labelsAreEchoes }: Tally,
  hasErrorRates: boolean,
): string[] {
  const texts = (count: number): string => countOf(count, "text");
  const dateColumn = quote(choices.dateColumn ?? "");
  const isDated = dates.hours.length > 0;
  const labelColumn = quote(choices.labelColumn ?? "");
  const copyCount = batch.duplicateIds.filter((id, row) => id !== SINGLETON && id !== row).length;
  const allowance = `, widened for the mistakes that the model made on its ${texts(batch.report.rows.test)} of test data`;
  return [
    labelsAreEchoes && `The column ${labelColumn} is not used: it repeats the model's own answers.`,
    labelMatching.isPending && `The column ${labelColumn} is not used: its values are not the model's classes.`,
    rows.labelled > 0 && `True labels, from the column ${labelColumn}: ${texts(rows.labelled)}.`,
    rows.predicted > 0 && `The model's predictions, counted as the scored file has them: ${texts(rows.predicted)}.`,
    copyCount > 0 &&
      `Copies and retweets of another text count in the shares, but not as further evidence: ${texts(copyCount)}.`,
    rows.unjudged > 0 && `Left out, as the model knows almost none of their words: ${texts(rows.unjudged)}.`,
    batch.empty > 0 && `Left out, having no text: ${countOf(batch.empty, "row")}.`,
    `Ranges are 95% intervals${hasErrorRates ? allowance : ""}. Anything with fewer than ${THIN_BELOW} different texts is greyed out and never flagged.`,
    isDated &&
      `Dates are from ${dateColumn}, as written there${dates.order ? ` (${dates.order.replace("-", " ")})` : ""}: no time zone is converted.`,
    isDated &&
      rows.undated > 0 &&
      `In the totals but not the timeline, as the date is missing, unreadable or far from all others: ${texts(rows.undated)}.`,
    !isDated &&
      choices.dateColumn !== null &&
      (dates.ambiguous
        ? `There is no timeline, as day and month cannot be told apart in ${dateColumn}.`
        : `There is no timeline, as ${dateColumn} holds no date that can be read: write them like 2024-03-31.`),
    tracks.some(({ kind }) => kind === "rest") &&
      `Texts with no ${choices.groupColumn}, or outside the ${MAX_GROUPS} largest, are counted together.`,
  ].filter((note) => typeof note === "string");
}
