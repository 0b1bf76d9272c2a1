import type * as tf from "@tensorflow/tfjs-core";
import { runBatches } from "../../inference/batching";
import type { BatchTokenLimits } from "../../inference/scorer";
import type { Engine } from "../../ops/engine";
import type { Padding } from "../../ops/ragged";
import { readAndFree } from "../network/tally";
import type { EncoderConfig } from "../pretrained/config";
import { type Pass, passOf } from "./pass";
import { READING_PASS_TOKENS } from "./recipe";

/** 32 MiB for a feed-forward activation: 5,461 tokens for MiniLM and 2,730 for BERT. */
const MAX_GPU_ACTIVATION_SIZE = 2 ** 23;

/** How passes are cut for a back end that pads them. */
export interface Cut {
  pad: Padding;
  texts: number;
}

export function getMaxBatchTokens({ feedForward, width }: EncoderConfig): Required<BatchTokenLimits> {
  return { cpu: READING_PASS_TOKENS, webgpu: Math.floor(MAX_GPU_ACTIVATION_SIZE / Math.max(feedForward, 3 * width)) };
}

/** One pass without a gradient: the row that `computeRows` makes of each text. */
export async function runPass(
  engine: Engine,
  texts: Int32Array[],
  computeRows: (pass: Pass) => tf.Tensor2D,
  pad?: Padding,
): Promise<Float32Array> {
  const rows = engine.run(() => computeRows(passOf(texts, pad)));
  return (await readAndFree(engine, rows)).subarray(0, texts.length * rows.shape[1]);
}

/** The same for any number of texts, a pass at a time and in order, on an engine that training has chosen. */
export async function* readTexts(
  engine: Engine,
  texts: Int32Array[],
  computeRows: (pass: Pass) => tf.Tensor2D,
  cut: Cut,
  maxTokens = READING_PASS_TOKENS,
): AsyncIterable<Float32Array> {
  const batches = runBatches(texts, {
    backend: engine.name,
    countTokens: ({ length }) => length,
    getLimits: () => ({ tokens: maxTokens, texts: cut.texts }),
    forward: (batch) => runPass(engine, batch, computeRows, cut.pad),
  });
  for await (const { outputs } of batches) yield outputs;
}
