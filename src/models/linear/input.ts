import { indices, type Random, shuffle } from "../../data/random";
import type { TextSettings } from "../../text/settings";
import type { Diagram, LearningJob, ModelState } from "../architecture";
import { selectRows } from "../training-rows";
import type { RowReader } from "./row-model";
import type { Rows } from "./rows";

/** What an input learnt from the training texts, and the rows that it made. */
export interface FittedInput {
  state: ModelState;
  width: number;
  train: Rows;
  validation: Rows;
}

/** A way of turning texts into rows of features. */
export interface RowInput<Settings> {
  /** The model that follows holds `weightsAFeature` numbers for each feature, which may limit the features. */
  fit(job: LearningJob<Settings>, weightsAFeature: number): Promise<FittedInput>;
  open(state: ModelState, settings: Settings): RowReader;
  stages(settings: Settings): Diagram;
}

/** In a random order, no class of a file sorted by label gets the first pick, and the first rows are a fair sample. */
export function withShuffledRows<Settings extends TextSettings>(
  job: LearningJob<Settings>,
  random: Random,
): LearningJob<Settings> {
  return { ...job, train: selectRows(job.train, shuffle(indices(job.train.texts.length), random)) };
}
