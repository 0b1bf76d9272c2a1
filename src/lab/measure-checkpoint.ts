import { seededRandom } from "../data/random";
import { uniformValues } from "../models/network/layers";
import { type Checkpoint, sizeOf, weightShapes } from "../models/pretrained/checkpoint";
import type { EncoderConfig } from "../models/pretrained/config";
import { KNOWN_CHECKPOINTS, KNOWN_SIZES } from "../models/pretrained/known";
import { createTokenizer } from "../models/pretrained/tokenizer";

export type MeasuredEncoder = "minilm" | "bert";

/** A prime, so that no two rows of a weight are equal. */
const PATTERN_LENGTH = 65_521;
/** Gives about the standard deviation of BERT's initializer, 0.02. */
export const WEIGHT_LIMIT = 0.035;
const REDUCED_SIZES = { layers: 1, width: 64, heads: 2, feedForward: 128 };

let pattern: Float32Array | undefined;

/** With `isReduced`, one small layer, which an emulated GPU can run. */
export function getEncoderConfig(encoder: MeasuredEncoder, isReduced = false): EncoderConfig {
  const { config } = KNOWN_SIZES.get(KNOWN_CHECKPOINTS[encoder]) as { config: EncoderConfig };
  return isReduced ? { ...config, ...REDUCED_SIZES } : config;
}

/** Repeats one random pattern, as drawing 100 million values takes seconds. */
export function fillWithWeights(values: Float32Array): Float32Array {
  pattern ??= uniformValues(PATTERN_LENGTH, WEIGHT_LIMIT, seededRandom(1, "random weights"));
  for (let offset = 0; offset < values.length; offset += PATTERN_LENGTH) {
    values.set(pattern.subarray(0, values.length - offset), offset);
  }
  return values;
}

/** Speed does not depend on weight values, so a checkpoint of the right shapes needs no download. */
export function createRandomCheckpoint(config: EncoderConfig, tokenizerJson: unknown): Checkpoint {
  const weights: Checkpoint["weights"] = {};
  for (const [name, shape] of Object.entries(weightShapes(config))) {
    const values = new Float32Array(sizeOf(shape));
    weights[name] = name.endsWith("Norm.weight") ? values.fill(1) : fillWithWeights(values);
  }
  return { config, tokenizer: createTokenizer(tokenizerJson, config.vocabulary), weights };
}
