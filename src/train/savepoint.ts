import type { Evaluation } from "../evaluate/evaluation";
import type { LearnerState, Weighed } from "../models/architecture";
import type { BackendChoice } from "./choose-backend";
import type { Reckoning } from "./meter";
import type { TrainingSummary } from "./progress";
import type { Standing } from "./schedule";

/** The loop between two epochs. */
export interface LoopSavepoint {
  /** Whole epochs done. */
  epochs: number;
  seconds: number;
  learner: LearnerState;
  schedule: Standing;
  meter: Reckoning;
  best?: Weighed;
}

export interface FitSavepoint extends LoopSavepoint {
  parameters: number;
  backend: BackendChoice;
  notices: string[];
}

export interface Fit extends Weighed {
  /** The exponent of the class weights that the logits were fitted with, where it is not the settings' own. */
  classBalance?: number;
  parameters: number;
  backend: BackendChoice;
  summary: TrainingSummary;
}

export interface BlendSavepoint {
  /** How many of its stages are over. Each member has two: training, and then its refinement. */
  stages: number;
  /** The members that were trained, each with its place among all. */
  trained: (Fit & { place: number })[];
  notices: string[];
  /** The first member's test score. It cannot be computed again once a refinement has replaced that member's weights. */
  interim?: Evaluation;
  /** How much of the time budget is used. */
  seconds: number;
}

/** How far training has come. With neither part, it starts at the beginning. */
export interface TrainingSavepoint {
  /** The model in training, which in a blend is the member whose turn it is. */
  fit?: FitSavepoint;
  blend?: BlendSavepoint;
}
