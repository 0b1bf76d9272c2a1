import type { Role, Split } from "../data/dataset";
import type { InputSchema } from "../data/input-schema";
import type { ScoredRows } from "../evaluate/decision-rule";
import type { Evaluation } from "../evaluate/evaluation";
import type { DeviceOptions } from "../inference/device-selector";
import type { LabelledTexts, SavedModel } from "../models/architecture";
import type { BackendChoice, BackendRequest } from "../train/choose-backend";
import type { TrainingEvent, TrainingSummary } from "../train/progress";
import type { TrainingSavepoint } from "../train/savepoint";
import type { Distilled } from "./distil/record";
import type { Baseline } from "./drift/baseline";

export type { BackendChoice, BackendRequest } from "../train/choose-backend";
export { RunControl, StoppedEarly } from "../train/control";
export type { CurvePoint, Progress, TrainingSummary } from "../train/progress";

/** With the data, this decides a run. */
export interface RunRequest {
  model: string;
  /** Only those that differ from the architecture's defaults. */
  settings: Record<string, unknown>;
  seed: number;
  backend: BackendRequest;
  /** An earlier run's WebGPU kernels, to repeat its numbers exactly. Defaults to those tuned for this device. */
  kernels?: BackendChoice["kernels"];
  /** Defaults to every core. */
  threads?: number;
  /** A .txt or .vec file, for a model whose settings ask for the user's own word vectors. */
  vectorFile?: Blob;
  /** The share of rows held out for testing, where the data set brings no test rows. Defaults to 0.2. */
  testShare?: number;
  /** Used as given, in place of a split of the lab's own. */
  split?: Split;
  /** Goes on from here. It is refused unless the data, the rest of this request and the lab's version are the same. */
  resumeFrom?: Savepoint;
}

/** For scoring a run's model: a named WebGPU is kept, and any other named back end means the CPU. */
export function getScoringOptions({ backend, threads }: Pick<RunRequest, "backend" | "threads">): DeviceOptions {
  return { backend: backend === "webgl" ? "cpu" : backend, threads };
}

/** A run's progress, as plain data that `structuredClone` and IndexedDB take. Nothing changes it later. */
export interface Savepoint extends TrainingSavepoint {
  /** What the run's result depends on. `request` is a hash. */
  origin: { labVersion: string; dataHash: string; request: string };
  /** The run's time so far, pauses left out. */
  seconds: number;
}

/** Gets a savepoint as training starts, after each epoch of a network, and after each member of a blend. */
export type OnSavepoint = (savepoint: Savepoint) => void;

export type RunEvent =
  | TrainingEvent
  /** A blend's first member alone, on the test rows, while the others train. Training never sees it. */
  | { type: "interim"; model: string; evaluation: Evaluation };

/** What a finished run records. It holds none of the user's rows. */
export interface RunReport {
  model: string;
  settings: Record<string, unknown>;
  seed: number;
  backend: BackendChoice;
  /** Where the last test rows were scored. Files saved by 0.2.0 have none. */
  scoringBackend?: BackendChoice;
  /** SHA-256 of the usable rows. */
  dataHash: string;
  labVersion: string;
  rows: Record<Role, number> & Pick<Split, "testOverlap" | "testNearCopies" | "excludedCopies">;
  parameters: number;
  /** From labelled rows to test score, pauses left out. */
  seconds: number;
  /** Scoring the test rows, with the model already open. */
  predictionSeconds: number;
  training: TrainingSummary;
  /** On the test rows. */
  evaluation: Evaluation;
  /** Absent from files saved by 0.2.0 and earlier. */
  inputSchema?: InputSchema;
  /** Files saved before there was one have none. */
  baseline?: Baseline;
  /** Only a student has this. Its data, settings and seed do not make it again without its teacher. */
  distilled?: Distilled;
}

export interface Run {
  model: SavedModel;
  report: RunReport;
  split: Split;
  /** The data set's test rows and their probabilities, [rows, model.classes], flat. */
  test: ScoredRows & { rows: Int32Array };
  /** The texts that a student also trained on, with its teacher's labels. They are not in the data set or the split. */
  taught?: LabelledTexts;
}
