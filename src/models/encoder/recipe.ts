import type { EncoderConfig } from "../pretrained/config";
import type { EncoderSettings } from "./settings";

export const WEIGHT_DECAY = 0.01;
export const CLIP_NORM = 1;
const WARM_UP_SHARE = 0.1;

const LEAST_STEPS_AN_EPOCH = 50;
const SMALLEST_BATCH = 4;

/** Without a gradient. Enough to keep every thread busy, and few enough to stay in cache and to answer Pause. */
export const READING_PASS_TOKENS = 512;
/** What a pass may hold for the sake of its gradient. A batch that needs more is taken in several passes. */
const TRAINING_PASS_BYTES = 700e6;

/** The part of an encoder that learns. The head always does. */
export interface TrainedPart {
  firstLayer: number;
  embeddings: boolean;
}

export function trainedPart({ layers }: EncoderConfig, settings: EncoderSettings): TrainedPart {
  const trained = { frozen: 0, top: Math.min(layers, settings.topLayers), full: layers }[settings.mode];
  return { firstLayer: layers - trained, embeddings: settings.mode === "full" && settings.trainEmbeddings };
}

export function tokenLimit({ positions }: EncoderConfig, { maxTokens }: EncoderSettings): number {
  return Math.min(maxTokens, positions);
}

export function rowsInStep({ batchSize }: EncoderSettings, trainRows: number): number {
  return Math.min(batchSize, Math.max(SMALLEST_BATCH, Math.ceil(trainRows / LEAST_STEPS_AN_EPOCH)));
}

/** The share of the learning rate at a step, counted from 0: up in a line, then down in a line. */
export function rateShare(step: number, steps: number): number {
  const warm = Math.ceil(WARM_UP_SHARE * steps);
  return Math.max(0, Math.min((step + 1) / warm, (steps - step) / (steps - warm + 1)));
}

/** What the tape holds for a token in one layer: the results of its ops, and their gradients. */
export function tapeBytes({ width, feedForward }: EncoderConfig): number {
  return 4 * (21 * width + 4 * feedForward);
}

export function trainingPassTokens(config: EncoderConfig, { firstLayer }: TrainedPart): number {
  return Math.floor(TRAINING_PASS_BYTES / (tapeBytes(config) * (config.layers - firstLayer)));
}
