import { markOf } from "../../data/corrections";
import type { Dataset } from "../../data/dataset";
import { labelKey, scaleOrder } from "../../data/labels";
import { labelCellOf } from "../../data/ledger";
import type { LabelSummary } from "../../data/summary";
import { shorten } from "../../data/wording";
import type { Lab } from "../lab";
import { SURE_FROM } from "../predict";
import { type LabelCheck, type Opinion, visitOpinions } from "./out-of-fold";
import type { Suspects } from "./types";

const LONGEST_SHOWN = 2000;

/** The rows whose label an out-of-fold model is sure is wrong: at most `most` training rows, and as many test rows. */
export async function findSuspects(lab: Lab, dataset: Dataset, check: LabelCheck, most: number): Promise<Suspects> {
  const { source, texts, labels, classes } = dataset;
  if (!source) throw new Error("These rows did not come from a file, so their labels cannot be corrected.");
  const disputed: Opinion[] = [];
  let judged = 0;
  await visitOpinions(lab, dataset, check, (opinion) => {
    if (!opinion.isTestRow) judged++;
    if (opinion.suggested !== labels[opinion.row] && opinion.suggestedProbability >= SURE_FROM) disputed.push(opinion);
  });
  const margin = (opinion: Opinion): number => opinion.suggestedProbability - opinion.givenProbability;
  const byDoubt = (a: Opinion, b: Opinion): number => margin(b) - margin(a) || a.row - b.row;
  const [training, test] = [false, true].map((wanted) =>
    disputed.filter(({ isTestRow }) => isTestRow === wanted).sort(byDoubt),
  );
  const values = new Map(source.labels.map(({ value }) => [labelKey(value), value]));
  const labelFor = labelChooser(source.labels);
  const suspects = [...training.slice(0, most), ...test.slice(0, most)].sort(byDoubt).map((opinion) => {
    const { row } = opinion;
    const [file, place] = source.locate(row);
    const givenLabel = values.get(labelKey(labelCellOf(file, place))) ?? "";
    const suggested = classes[opinion.suggested];
    return {
      ...opinion,
      mark: markOf(file, place),
      text: shorten(texts[row], LONGEST_SHOWN),
      given: classes[labels[row]],
      givenLabel,
      suggested,
      suggestedLabel: labelFor(suggested, givenLabel),
    };
  });
  const offered = source.labels.flatMap(({ value, className }) =>
    className !== null && classes.includes(className) ? [{ value, className }] : [],
  );
  return { suspects, disputed: training.length, judged, labels: offered };
}

/** Where several labels make one class, the nearest on their scale claims least. With no scale it is the commonest. */
export function labelChooser(labels: LabelSummary[]): (className: string, given: string) => string {
  const scale = scaleOrder(labels.map(({ value }) => value));
  return (wanted, given) => {
    const cost = ({ value, rows }: LabelSummary): number =>
      scale ? Math.abs(scale.indexOf(value) - scale.indexOf(given)) : -rows;
    return labels.filter(({ className }) => className === wanted).sort((a, b) => cost(a) - cost(b))[0].value;
  };
}
