import type { Calibration } from "../../basics/calibration";
import { seededRandom, shuffle } from "../../data/random";
import { fitCalibration, tallyLogits } from "../../evaluate/calibration";
import { findArchitecture } from "../../models";
import type { SavedModel } from "../../models/architecture";
import { linear } from "../../models/linear";
import { type LinearFit, Pruner, strongestTerms } from "../../models/linear/prune";
import { fitMinCoverage } from "../../text/coverage";
import { textSettings } from "../../text/settings";
import { measureBaseline } from "../drift/baseline";
import type { Lab } from "../lab";
import { RunControl, type RunReport } from "../run";
import { testClassifier } from "../score-texts";
import type { Evidence } from "../session/model";
import { learningJob } from "../train";
import { packPart } from "./envelope";
import { packState, type SmallState, unpackState, withRoundedIdf } from "./small-state";

/** A `linear` model that fits in a link, with its own test. */
export interface SmallModel {
  packed: Calibration & Pick<SavedModel, "classes" | "minCoverage"> & { state: SmallState };
  report: RunReport;
}

/** The first guides the pruning. The validation rows choose among them all. */
const COSTS = [0.25, 0.1, 1];
/** In less room, parts of words would crowd out the words, and the model could not judge one text in ten. */
const ROOM_FOR_GRAMS = 10_000;
const FEWEST_TERMS = 100;
/** A few thousand weights are settled by this much text. */
const MOST_CHARACTERS = 3_000_000;

const roundForLink = (value: number): number => Number(value.toPrecision(4));

function sampleOf(rows: Int32Array, texts: string[], seed: number): Int32Array {
  let characters = 0;
  return shuffle(rows.slice(), seededRandom(seed, "shrinking")).filter((row) => {
    characters += texts[row].length;
    return characters - texts[row].length < MOST_CHARACTERS;
  });
}

/** Drops the weakest terms, at most two thirds at a time, until the model fits. */
async function prune(
  pruner: Pruner,
  room: number,
  sizeOf: (fit: LinearFit) => Promise<number>,
): Promise<LinearFit | null> {
  let features = withRoundedIdf(await pruner.sharedTerms(room >= ROOM_FOR_GRAMS));
  while (features.idf.length > 0) {
    const fit = await pruner.fit(features, COSTS[0]);
    const size = await sizeOf(fit);
    if (size <= room) return fit;
    const terms = Math.floor(features.idf.length * Math.max(1 / 3, (0.98 * room) / size));
    if (terms < FEWEST_TERMS) break;
    features = strongestTerms(fit, terms);
  }
  return null;
}

/**
 * The best `linear` model that packs into `room` characters, or null. It is fitted afresh on the training rows, as
 * `auto`'s linear part has also learnt the validation rows, which could then neither choose nor calibrate it.
 * The test rows only score the result, as it is after packing.
 */
export async function shrinkModel(
  lab: Lab,
  { report, evidence: { dataset, split } }: { report: RunReport; evidence: Evidence },
  room: number,
  breathe: () => Promise<void>,
): Promise<SmallModel | null> {
  if (room <= 0) return null;
  const { classes, texts, unseenClasses } = dataset;
  const { seed } = report;
  const pipeline = textSettings.parse({ ...linear.settings.parse({}), ...report.settings });
  const settingsAt = (cost: number): SavedModel["settings"] =>
    linear.settings.parse({ ...pipeline, classBalance: report.settings.classBalance, cost });

  const rows = { train: sampleOf(split.train, texts, seed), validation: sampleOf(split.validation, texts, seed) };
  const job = learningJob(lab, dataset, rows, { settings: settingsAt(COSTS[0]), seed, control: new RunControl() });
  const validationLabels = rows.validation.map((row) => (dataset.corrected ?? dataset.labels)[row]);
  const pruner = await Pruner.start({ ...job, settings: pipeline, breathe });
  const sizeOf = async (fit: LinearFit): Promise<number> =>
    (await packPart({ classes, decisionWeights: Array.from(job.classWeights, roundForLink), state: packState(fit) }))
      .length;
  const pruned = await prune(pruner, room, sizeOf);
  if (!pruned) return null;

  async function calibrated(
    fit: LinearFit,
    cost: number,
  ): Promise<{ model: SavedModel; state: SmallState; loss: number }> {
    const state = packState(fit);
    const model: SavedModel = {
      architecture: linear.id,
      settings: settingsAt(cost),
      classes,
      state: unpackState(state),
      temperature: 1,
    };
    const scorer = await findArchitecture(linear.id).createScorer(model);
    const { forward } = await scorer.load(() => lab.cpu());
    const logits = await forward(job.validationTexts.map(scorer.encode));
    const { temperature, decisionWeights } = fitCalibration(logits, validationLabels, job.classWeights);
    model.minCoverage = fitMinCoverage(job.validationTexts, scorer.read);
    model.temperature = roundForLink(temperature);
    model.decisionWeights = decisionWeights?.map(roundForLink);
    const scaled = logits.map((logit) => logit / model.temperature);
    return { model, state, loss: tallyLogits(scaled, validationLabels, job.classWeights).loss };
  }

  let best = await calibrated(pruned, COSTS[0]);
  for (const cost of COSTS.slice(1)) {
    const fit = await pruner.fit(pruned.features, cost);
    const other = await calibrated(fit, cost);
    if (other.loss < best.loss && (await sizeOf(fit)) <= room) best = other;
  }

  const { model, state } = best;
  const majorityClass = classes.indexOf(report.evaluation.majority.label);
  const options = { unseenClasses, majorityClass, seed, breathe, rows: split.test };
  const { probabilities, evaluation } = await testClassifier(await lab.classifier(model), dataset, options);
  return {
    packed: {
      classes,
      temperature: model.temperature,
      decisionWeights: model.decisionWeights,
      minCoverage: model.minCoverage,
      state,
    },
    report: {
      ...report,
      model: linear.id,
      settings: { ...model.settings },
      rows: { ...report.rows, train: rows.train.length, validation: rows.validation.length },
      parameters: pruned.planes.weights.length + pruned.planes.count,
      evaluation,
      baseline: await measureBaseline(dataset, split, probabilities, breathe),
    },
  };
}
