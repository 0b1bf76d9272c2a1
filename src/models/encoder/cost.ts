import { VALIDATIONS_AN_EPOCH } from "../architecture";
import type { EncoderConfig } from "../pretrained/config";
import { READING_PASS_TOKENS, rowsInStep, tapeBytes, tokenLimit, trainedPart, trainingPassTokens } from "./recipe";
import type { EncoderSettings } from "./settings";

/** An update waits for memory: a weight's takes about as long as this many operations of a product. */
const UPDATE_FLOPS = 120;

export interface Workload {
  /** Those trained on. */
  rows: number;
  validationRows: number;
  /** In a text, with its start and end marks. */
  meanTokens: number;
}

export interface Cost {
  /** Floating-point operations, with validation and without the test. */
  flops: number;
  /** The most that the back end holds at once. */
  bytes: number;
  /** The optimizer's moments in a checkpoint of the run. */
  optimizerBytes: number;
}

function layerWeights({ width, feedForward }: EncoderConfig): number {
  return 4 * width * width + 2 * width * feedForward;
}

/** Multiply-adds in the products that take one token through all layers. */
export function workPerToken(config: EncoderConfig): number {
  return config.layers * layerWeights(config);
}

/** To read one text of so many tokens. */
export function readingFlops(config: EncoderConfig, tokens: number): number {
  return 2 * tokens * (workPerToken(config) + config.layers * 2 * tokens * config.width);
}

/** What a run of all its epochs takes. */
export function cost(config: EncoderConfig, settings: EncoderSettings, workload: Workload): Cost {
  const { rows, validationRows } = workload;
  const tokens = Math.min(workload.meanTokens, tokenLimit(config, settings));
  const reading = readingFlops(config, tokens);
  const resident = 4 * (workPerToken(config) + config.positions * config.width);
  const readingBytes = (READING_PASS_TOKENS * tapeBytes(config)) / 2;
  if (settings.mode === "frozen")
    return { flops: (rows + validationRows) * reading, bytes: resident + readingBytes, optimizerBytes: 0 };

  const part = trainedPart(config, settings);
  const layers = config.layers - part.firstLayer;
  const trained = layers * layerWeights(config);
  const batch = rowsInStep(settings, rows);
  // The backward pass is twice the forward one.
  const steps = rows * (reading * (1 + (2 * layers) / config.layers) + (UPDATE_FLOPS * trained) / batch);
  const passTokens = trainingPassTokens(config, part);
  // Two moments and a gradient, and the gradients' sum if a step takes several passes.
  const copies = batch * tokens > passTokens ? 4 : 3;
  // The distinct tokens grow about as the square root of all (Heaps' law).
  const tableRows = part.embeddings ? Math.min(config.vocabulary, 30 * Math.sqrt(rows * tokens)) : 0;
  const tape = Math.min(batch * tokens, Math.max(passTokens, tokens)) * layers * tapeBytes(config);
  return {
    flops: settings.epochs * (steps + VALIDATIONS_AN_EPOCH * validationRows * reading),
    bytes: resident + 4 * (copies * trained + 3 * tableRows * config.width) + tape + readingBytes,
    optimizerBytes: 2 * 4 * (trained + tableRows * config.width),
  };
}
