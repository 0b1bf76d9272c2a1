import * as tf from "@tensorflow/tfjs-core";
import { indices } from "../../data/random";
import type { LoadedScorer } from "../../inference/scorer";
import { embed } from "../../ops/embed";
import type { Engine } from "../../ops/engine";
import { uploadParameters } from "../../ops/kernel";
import { NO_PADDING } from "../../ops/ragged";
import type { SavedModel, Scorer } from "../architecture";
import { savedArray } from "../saved-state";
import { createWordEncoding, type TokenizedText } from "../word-encoding";
import { Batcher, BLOCK_TEXTS, type EncodedTexts, inRowOrder } from "./batch";
import type { Network, NetworkSettings, Weights } from "./network";
import { readAndFree } from "./tally";

/** Enough to keep every thread busy, and few enough that a batch's tensors stay in cache. */
const CPU_BATCH_TOKENS = 4096;
/** Enough to fill a GPU and to amortise its read-back. */
const GPU_BATCH_TOKENS = 32_768;
/** 64 MiB for the widest activation, which is half the buffer size that WebGPU guarantees. */
const MAX_ACTIVATION_SIZE = 2 ** 24;

export function createNetworkScorer<Settings extends NetworkSettings>(
  network: Network<Settings>,
  { settings, state, classes }: SavedModel<Settings>,
): Scorer<TokenizedText> {
  const encoder = network.input.open(state, settings);
  const layers = network.weights(settings, classes.length);
  const plans = Object.entries({ ...layers, table: { shape: encoder.tableShape } });
  const maxWidth = Math.max(encoder.tableShape[1], ...Object.values(layers).flatMap(({ shape }) => shape));
  const batcher = new Batcher(encoder.tableShape[0], NO_PADDING);

  function encodeBlocks(inputs: TokenizedText[]): EncodedTexts[] {
    return Array.from({ length: Math.ceil(inputs.length / BLOCK_TEXTS) }, (_, index) => {
      const block = inputs.slice(index * BLOCK_TEXTS, (index + 1) * BLOCK_TEXTS);
      return encoder.encode(
        block.map(({ text }) => text),
        block.map(({ words }) => words),
      );
    });
  }

  function loadWeights(engine: Engine): LoadedScorer<TokenizedText> {
    const weights = engine.run(() =>
      uploadParameters(
        plans.map(([name, { shape }]) => [
          name,
          { shape, values: savedArray(state, name, tf.util.sizeFromShape(shape)) },
        ]),
      ),
    ) as Weights<string>;
    return {
      async forward(inputs) {
        const { logits, rows } = engine.run(() => {
          const batch = batcher.cut(encodeBlocks(inputs), indices(inputs.length));
          const table = embed(weights.table, batcher.lookUps(batch));
          return { logits: network.forward({ ...weights, table }, batch, settings), rows: batch.rows };
        });
        return inRowOrder(await readAndFree(engine, logits), rows, classes.length);
      },
      dispose: () => tf.dispose(weights),
    };
  }

  return {
    ...createWordEncoding(settings, encoder.read, encoder.maxTokens),
    maxBatchTokens: {
      cpu: CPU_BATCH_TOKENS,
      webgpu: Math.min(GPU_BATCH_TOKENS, Math.floor(MAX_ACTIVATION_SIZE / maxWidth)),
    },
    load: async (getEngine) => loadWeights(await getEngine()),
  };
}
