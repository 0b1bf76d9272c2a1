// How close a report's shares come to the truth, over random splits of a labelled file:
// `npx tsx scripts/measure-shares.ts FILE MODEL SEEDS KEYWORDS`. Each model gets 6,000 rows and reports on the rest.
import Papa from "papaparse";
import { nodePlatform } from "../src/cli/node-platform";
import { readInputs } from "../src/cli/sources";
import { indices, seededRandom, shuffle } from "../src/data/random";
import { sum } from "../src/evaluate/metrics";
import { rowsTrainedOn } from "../src/lab/drift/baseline";
import { checkDrift } from "../src/lab/drift/check";
import { openData } from "../src/lab/inspect";
import { Lab } from "../src/lab/lab";
import { type Batch, scoreBatch } from "../src/lab/report/batch";
import { buildReport } from "../src/lab/report/build";
import { guessChoices, type ReportChoices } from "../src/lab/report/choices";
import { knownTexts } from "../src/lab/report/known-texts";
import { tallyBatch } from "../src/lab/report/tally";
import type { Figure, Series, TrendReport } from "../src/lab/report/types";
import { RunControl } from "../src/lab/run";

const TRAINING_ROWS = 6000;
const [path, model, seeds, keywords] = process.argv.slice(2);
const breathe = async (): Promise<void> => {};

/** One report for each class as the watched one. */
async function buildReports(batch: Batch, choices: ReportChoices): Promise<TrendReport[]> {
  const tally = await tallyBatch(batch, choices, breathe);
  const drift = checkDrift(batch, tally);
  return Promise.all(
    batch.classes.map((watched) => buildReport(batch, { ...choices, watched }, tally, drift, breathe)),
  );
}

function listFigures({ overall, groups, keywords: byKeyword }: TrendReport): Record<string, (Figure | null)[]> {
  const sortByName = (series: Series[]): Series[] => series.toSorted((a, b) => a.name.localeCompare(b.name));
  return {
    file: [overall.total],
    brand: sortByName(groups).map(({ total }) => total),
    day: overall.periods,
    "brand by day": sortByName(groups).flatMap(({ periods }) => periods),
    keyword: sortByName(byKeyword).map(({ total }) => total),
  };
}

const samples = new Map<string, Record<string, number>[]>();
function addSample(name: string, sample: Record<string, number>): void {
  samples.set(name, [...(samples.get(name) ?? []), sample]);
}

function compareReports(predicted: TrendReport, labelled: TrendReport): void {
  const trueFigures = listFigures(labelled);
  for (const [level, figures] of Object.entries(listFigures(predicted))) {
    figures.forEach((figure, index) => {
      const truth = trueFigures[level][index]?.share.value;
      if (!figure || figure.thin || truth === undefined) return;
      const { value, low, high } = figure.share;
      const sample = {
        error: Math.abs(value - truth),
        coverage: Number(low <= truth && truth <= high),
        width: high - low,
      };
      addSample(`${predicted.watched}: ${level}`, sample);
    });
  }
}

const { dataset: all, summary } = await openData(await readInputs([path]));
const header = summary.files[0].columns;
const lab = new Lab({ ...nodePlatform(), maxThreads: 1 });
for (const seed of seeds.split(",").map(Number)) {
  const order = [...shuffle(indices(all.texts.length), seededRandom(seed, "rows"))];
  const toCsv = (rows: number[]): string =>
    Papa.unparse([header, ...rows.map((row) => all.source?.row(row).cells ?? [])]);
  const bytes = new TextEncoder().encode(toCsv(order.slice(0, TRAINING_ROWS)));
  const { dataset } = await openData([{ name: "train.csv", bytes }]);
  const run = await lab.train(dataset, { model, settings: {}, seed, backend: "cpu" }, new RunControl(), () => {});
  const classifier = await lab.classifier(run.model);
  const known = await knownTexts(dataset, rowsTrainedOn(run.split), breathe);
  const file = new File([toCsv(order.slice(TRAINING_ROWS))], "rest.csv");
  const batch = await scoreBatch(file, {}, { classifier, report: run.report, known }, breathe);
  classifier.dispose();
  const choices: ReportChoices = { ...guessChoices(batch, undefined), keywords, unit: "day" };
  const labelled = await buildReports(batch, choices);
  const shown = await buildReports(batch, { ...choices, labelColumn: null });
  for (const [c, report] of shown.entries()) compareReports(report, labelled[c]);
}
await lab.dispose();

const means = [...samples].map(([name, list]) => {
  const points = Object.keys(list[0]).map(
    (key) => [key, (100 * sum(list.map((each) => each[key]))) / list.length] as const,
  );
  return { name, figures: list.length, ...Object.fromEntries(points.map(([key, mean]) => [key, +mean.toFixed(2)])) };
});
console.table(means);
