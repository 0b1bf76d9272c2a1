import type { z } from "zod";
import type { Calibration, DecisionRule } from "../basics/calibration";
import type { Scorer } from "../inference/scorer";
import type { InferenceBackend, OutputBatch, RunOptions } from "../inference/service";
import type { Engine } from "../ops/engine";
import type { WordVectors } from "../text/word-vectors";
import type { Checkpoint } from "./pretrained/checkpoint";

export type { Reading, Scorer } from "../inference/scorer";

/** By rows and not by the clock, so that a seed gives one result on a machine of any speed. */
export const VALIDATIONS_AN_EPOCH = 4;

/** Settings every architecture has, as the training loop reads them. */
export interface LoopSettings {
  epochs: number;
  /** Epochs without a better validation loss before training stops. */
  patience: number;
  /** A row weighs the inverse of its class's share, to this power. */
  classBalance: number;
}

/** One kind of model. A trained model is its architecture's id, its settings and a `ModelState`. */
export interface ModelKind<Settings extends LoopSettings = LoopSettings> {
  id: string;
  name: string;
  /** One sentence for someone choosing a model. */
  summary: string;
  /** A flat object schema with a default, a title and a description for each key. */
  settings: z.ZodType<Settings>;
  diagram(settings: Settings): Diagram;
  /** False for a model that trains in plain TypeScript, whatever back end was chosen. */
  usesEngine: boolean;
  /** It, or the scorer's `load`, throws an `InputError` if the state does not fit the settings. */
  createScorer(saved: SavedModel<Settings>): Promise<Scorer>;
}

/** A model that one learner trains. */
export interface Architecture<Settings extends LoopSettings = LoopSettings> extends ModelKind<Settings> {
  /** Fits the text pipeline on the training rows and returns the untrained model. */
  createLearner(job: LearningJob<Settings>): Promise<Learner>;
  /** A cheaper job of the same kind, for the back ends' trial. */
  forTrial?(job: LearningJob<Settings>): LearningJob<Settings>;
}

/** A model made of others, which `train/blend.ts` trains in turn. It can do without any but the first. */
export interface Blend<Settings extends LoopSettings = LoopSettings> extends ModelKind<Settings> {
  members(settings: Settings): Member[];
  budgetSeconds(settings: Settings): number;
}

export interface Member {
  architecture: Architecture;
  settings: LoopSettings;
  /** Its say in the blend, against the others', until the validation rows show otherwise. */
  trust: number;
  /** With fewer validation rows than this, it can be neither stopped in time nor weighed, and is left out. */
  leastValidationRows: number;
  /** Slower work that gives better weights of the same shape. Until it ends, the loop's weights stand. */
  refinement?: { title: string; run(job: RefiningJob): Promise<Weighed> };
}

export interface RefiningJob extends LearningJob<LoopSettings> {
  validationLabels: Int32Array;
  /** The class weights that the blend as a whole aims at. */
  targetWeights: Float32Array;
  /** Call it with the share of the work that is done. */
  onProgress(share: number): void;
}

export interface Weighed {
  state: ModelState;
  /** From weights that the validation rows played no part in. */
  validationLogits: Float32Array;
}

/** Stages from input to output. The blocks of one stage run side by side. */
export type Diagram = { title: string; detail: string }[][];

export interface LabelledTexts {
  texts: string[];
  labels: Int32Array;
}

export interface TrainingRows extends LabelledTexts {
  /** For each row, the id of the user's group, which cross-validation folds keep together. */
  groups?: Int32Array;
  /** For each row, an id that its duplicates and near-duplicates share. Read it through `getDuplicateGroups`. */
  duplicateGroups?: Int32Array;
}

export interface LearningJob<Settings> {
  settings: Settings;
  seed: number;
  train: TrainingRows;
  validationTexts: string[];
  /** The weight of each class's rows in the loss; its length is the number of classes. */
  classWeights: Float32Array;
  engine(): Promise<Engine>;
  /** For work that no GPU can speed up. */
  cpu(): Promise<Engine>;
  /** GloVe. */
  loadWordVectors(): Promise<WordVectors>;
  /** A pretrained encoder that is already on this device. */
  loadCheckpoint(name: string): Promise<Checkpoint>;
  /** Tells the user what a long preparation is doing. */
  onPhase?(message: string): void;
  /** The user's own word vectors, if they gave any. */
  vectorFile?: Blob;
  /** Await this every few thousand rows of preparation: it lets Pause and Stop through, and throws on Stop. */
  breathe(): Promise<void>;
}

/** Sums over rows. The loss is cross-entropy times each row's class weight. */
export interface Tally {
  loss: number;
  correct: number;
}

/** A model in training, driven by the one loop in `train/`. */
export interface Learner {
  readonly parameters: number;
  /** True if it settles as training ends, so that its latest weights are kept whatever validation says. */
  readonly keepsLatest?: boolean;
  /** One shuffled pass. Each `next()` trains for a few milliseconds and gives the number of rows it took. */
  epoch(): Iterable<number>;
  /** The tally of the rows trained on since the last call. It waits for the device to finish them. */
  takeTally(): Promise<Tally>;
  /** The validation rows' logits, in order, a few milliseconds' worth at a time. */
  validationLogits(): AsyncIterable<Float32Array>;
  /** Called when the validation loss has stalled for an epoch. */
  onPlateau(): void;
  /** True once more epochs would change nothing. */
  hasConverged(): boolean;
  /** A copy that later training leaves alone. */
  snapshot(): Promise<ModelState>;
  /**
   * Called between epochs: a copy of all that later epochs depend on and `createLearner` does not rebuild. A learner
   * that takes seconds can do without this and `restore`. Its run resumes from the start, to the same result.
   */
  save?(): Promise<LearnerState>;
  /** Makes a new learner of the same job go on exactly as the saved one would have, after so many whole epochs. */
  restore?(saved: LearnerState, epochs: number): void;
  dispose(): void;
}

export interface LearnerState {
  arrays: Record<string, Float32Array>;
  numbers: Record<string, number>;
}

/** All that training learnt: lists of terms (vocabularies) and flat arrays of numbers. */
export interface ModelState {
  terms: Record<string, string[]>;
  arrays: Record<string, Float32Array>;
}

export interface SavedModel<Settings = LoopSettings> extends Calibration {
  /** From `fitMinCoverage`: a text with less coverage is never "sure". Absent means the default. */
  minCoverage?: number;
  architecture: string;
  settings: Settings;
  classes: string[];
  state: ModelState;
}

/** A trained model, as evaluation, LIME and scoring see it. */
export interface Classifier
  extends DecisionRule,
    Pick<SavedModel, "minCoverage">,
    Pick<Scorer, "workPerToken" | "read"> {
  classes: string[];
  /** Probabilities, [texts, classes], flat. */
  predict(texts: readonly string[], options?: Omit<RunOptions, "withReadings">): Promise<Float32Array>;
  /** The same, a batch at a time. */
  predictBatches(texts: readonly string[], options?: RunOptions): AsyncIterable<OutputBatch>;
  /** The back end of the most recent batch. */
  getBackend(): InferenceBackend;
  dispose(): void;
}
