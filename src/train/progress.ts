import type { BackendChoice } from "./choose-backend";

/** One point of the curves. Training figures are means since the point before, with dropout on. */
export interface CurvePoint {
  /** In a blend, the name of the member that was training. A member's points lie together, from epoch zero. */
  member?: string;
  /** Epochs done, with a fraction. */
  epoch: number;
  loss: number;
  accuracy: number;
  /** Present at the points where validation ran: several an epoch. */
  validationLoss?: number;
  validationAccuracy?: number;
}

export interface Progress {
  point: CurvePoint;
  maxEpochs: number;
  /** Counts training steps only. */
  rowsPerSecond: number;
  /** Until early stopping, if the validation loss improves no more. */
  secondsLeft: number;
  /** Where the weights kept so far come from; null before the first validation. */
  bestEpoch: number | null;
}

/** On "divergence", the loss or a weight stopped being a number, and the best weights from before were kept. */
export const ENDINGS = ["epochs", "patience", "convergence", "user", "budget", "divergence"] as const;

/** In a blend, `curve` has every member's points, and the three figures after it are of the last member trained. */
export interface TrainingSummary {
  curve: CurvePoint[];
  bestEpoch: number;
  rowsPerSecond: number;
  endedBy: (typeof ENDINGS)[number];
  /** A blend's members, in the order of training, each with its share of the vote. */
  members?: { name: string; share: number; bestEpoch: number }[];
  /** Sentences for the user, such as that the time budget cut training short or that a back end failed. */
  notices?: string[];
}

export type TrainingEvent =
  | { type: "phase"; message: string }
  | { type: "backend"; choice: BackendChoice }
  /** In a blend, `progress.point.member` says whose it is, and each member's epochs start from zero. */
  | { type: "progress"; progress: Progress }
  /** The run goes on from a savepoint. These points, of every member, take the place of all reported so far. */
  | { type: "curve"; curve: CurvePoint[] }
  /** A sentence on something that did not go to plan. The summary keeps it in `notices`. */
  | { type: "notice"; message: string };
