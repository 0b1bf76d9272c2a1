import { seededRandom } from "../../data/random";
import { type Corpus, readCorpus } from "../../text/corpus";
import { paced } from "../../text/paced";
import { placesOfHighest } from "../../text/selection";
import type { TextSettings } from "../../text/settings";
import { createTokenizer } from "../../text/tokenize";
import type { LearningJob } from "../architecture";
import { getDuplicateGroups } from "../training-rows";
import { type Features, fitFeatures, keepColumns } from "./features";
import { LinearLearner } from "./learner";
import type { Planes } from "./planes";
import { createRows, type Rows } from "./rows";
import { savedPlanes } from "./state";
import { Svm } from "./svm";
import { Vectorizer } from "./vectorizer";

export type PruningJob = Pick<LearningJob<TextSettings>, "settings" | "seed" | "train" | "classWeights" | "breathe">;

/** The terms of a `linear` model, and its SVM. */
export interface LinearFit {
  features: Features;
  planes: Planes;
  /** For each term, how far it moves the training rows' margins. */
  effects: Float32Array;
}

const MOST_EPOCHS = 6;
/** Candidates times classes. */
const MOST_WEIGHTS = 2_000_000;

async function effectsOf({ weights, count }: Planes, rows: Rows, breathe: () => Promise<void>): Promise<Float32Array> {
  const squares = new Float32Array(weights.length / count);
  await paced(rows.count, breathe, (index) => {
    const { start, end, columns, values } = rows.get(index);
    for (let i = start; i < end; i++) squares[columns[i]] += values[i] ** 2;
    return end - start;
  });
  return squares.map((sum, term) => sum * Math.hypot(...weights.subarray(term * count, (term + 1) * count)) ** 2);
}

/** Fits `linear` models with ever fewer terms. A row is scaled by the terms that it has, so each needs a new fit. */
export class Pruner {
  private constructor(
    private readonly job: PruningJob,
    private readonly corpus: Corpus,
  ) {}

  static async start(job: PruningJob): Promise<Pruner> {
    return new Pruner(job, await readCorpus(job.train.texts, createTokenizer(job.settings), job.breathe));
  }

  /** Every term that two training texts or more have. */
  async sharedTerms(grams: boolean): Promise<Features> {
    const { train, classWeights, breathe } = this.job;
    const limit = Math.floor(MOST_WEIGHTS / classWeights.length);
    return fitFeatures(this.corpus, await getDuplicateGroups(train, breathe), limit, breathe, { pairs: true, grams });
  }

  async fit(features: Features, cost: number): Promise<LinearFit> {
    const { train, classWeights, seed, breathe } = this.job;
    const rows = await createRows(this.corpus, new Vectorizer(features), breathe);
    const width = features.idf.length;
    const problem = { features: width, labels: train.labels, classWeights, cost };
    const input = { state: { terms: {}, arrays: {} }, width, train: rows, validation: rows };
    const learner = new LinearLearner(input, problem, [new Svm(problem)], seededRandom(seed, "pruning"));
    for (let epoch = 0; epoch < MOST_EPOCHS && !learner.hasConverged(); epoch++) {
      for (const _ of learner.epoch()) await breathe();
    }
    const planes = savedPlanes(await learner.snapshot(), 0, width, classWeights.length);
    return { features, planes, effects: await effectsOf(planes, rows, breathe) };
  }
}

export function strongestTerms({ features, effects }: LinearFit, count: number): Features {
  return keepColumns(features, placesOfHighest(effects, count));
}
