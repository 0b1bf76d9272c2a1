import type { Mode } from "../../models/encoder/settings";

export type { Mode };

/** What can be said of a checkpoint before its weights are read. */
export interface CheckpointFacts {
  name: string;
  layers: number;
  parameters: number;
  /** Zero if it is on this device. */
  downloadBytes: number;
  /** Of a checkpoint that is already a classifier. */
  labels?: string[];
}

/** One mode's run on the open data and this device's CPU, test included. */
export interface Forecast {
  mode: Mode;
  seconds: number;
  bytes: number;
  /** The peak of a run that resumes after a reload. */
  resumeBytes: number;
  fits: boolean;
}

export interface Survey extends CheckpointFacts {
  /** The mode that the settings ask for. */
  mode: Mode;
  forecasts: Forecast[];
  /** Null if no mode fits. */
  suggestion: { mode: Mode; reason: string } | null;
  /** Why the mode asked for cannot run here, and what to do. */
  refusal: string | null;
}
