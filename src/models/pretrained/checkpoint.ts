import { InputError } from "../../data/input-error";
import type { ModelState, Reading } from "../architecture";
import { savedTerms } from "../saved-state";
import { type EncoderConfig, encoderConfigSchema } from "./config";

export type { EncoderConfig } from "./config";

/** `maxTokens` counts the start and end marks, and may not exceed the config's `positions`. */
export interface Tokenizer {
  /** A tokenizer.json, cut down to what the lab reads. */
  readonly json: string;
  /** With the start and end marks, so there are at least two. */
  encode(text: string, maxTokens: number): Int32Array;
  /** The whole words behind those ids. */
  read(text: string, maxTokens: number): Reading;
  /** Both, from one split into pieces. */
  encodeAndRead(text: string, maxTokens: number): { input: Int32Array; reading: Reading };
}

/** All of a pretrained encoder but its weights. */
export interface Blueprint {
  config: EncoderConfig;
  tokenizer: Tokenizer;
}

export interface Checkpoint extends Blueprint {
  /** By the names, and in the shapes, of `weightShapes`. Several learners may share them, so none may change them. */
  weights: Record<string, Float32Array>;
}

/**
 * As in PyTorch, a product's weight is [outputs, inputs]. Row i of `positions` is for a text's token i, with the
 * checkpoint's embedding of the first token type added in: a text is always one segment.
 */
export function weightShapes(config: EncoderConfig): Record<string, number[]> {
  const { width, feedForward, head } = config;
  const shapes: Record<string, number[]> = { words: [config.vocabulary, width], positions: [config.positions, width] };
  function add(name: string, ...shape: number[]): void {
    shapes[`${name}.weight`] = shape;
    shapes[`${name}.bias`] = [shape[0]];
  }
  add("embeddingNorm", width);
  for (let layer = 0; layer < config.layers; layer++) {
    for (const part of ["query", "key", "value", "attentionOut"]) add(`layer${layer}.${part}`, width, width);
    add(`layer${layer}.attentionNorm`, width);
    add(`layer${layer}.expand`, feedForward, width);
    add(`layer${layer}.contract`, width, feedForward);
    add(`layer${layer}.outputNorm`, width);
  }
  if (head) {
    add("head.hidden", width, width);
    add("head.output", head.labels.length, width);
  }
  return shapes;
}

export function sizeOf(shape: number[]): number {
  return shape.reduce((size, side) => size * side, 1);
}

/** For a `ModelState`'s terms, so that a saved model needs no download. */
export function blueprintTerms({ config, tokenizer }: Blueprint): ModelState["terms"] {
  return { blueprint: [JSON.stringify(config), tokenizer.json] };
}

/** Throws an `InputError` unless the config is within bounds, and every id of the tokenizer is in its vocabulary. */
export async function savedBlueprint(state: ModelState): Promise<Blueprint> {
  const [configJson, tokenizerJson] = savedTerms(state, "blueprint");
  const { createTokenizer } = await import("./tokenizer");
  try {
    const config = encoderConfigSchema.parse(JSON.parse(configJson));
    return { config, tokenizer: createTokenizer(JSON.parse(tokenizerJson), config.vocabulary) };
  } catch (cause) {
    throw new InputError("The model's encoder or tokenizer is not valid: train and save it again.", { cause });
  }
}
