import type * as tf from "@tensorflow/tfjs-core";
import { concat } from "../ops/concat";
import { dense } from "../ops/dense";
import { maxOfPairs, maxOverTokens } from "../ops/max-pool";
import { windows } from "../ops/windows";
import type { Architecture } from "./architecture";
import type { Batch } from "./network/batch";
import { defineNetwork } from "./network/define";
import { head, headSettings, headStages, headWeights } from "./network/head";
import { denseWeights, embedTokens, gateWeights, lastStates, recurrentWeights } from "./network/layers";
import { type NetworkInput, networkSettings } from "./network/network";
import { embeddingStages, type TokenSettings, tokenInput, tokenSettings } from "./network/token-input";
import { recurrentUnits, wholeNumber } from "./settings";

const filters = wholeNumber(64, [1, 512], "Filters", "The patterns that each convolution learns to spot.");

/** [N, E] -> [N, F]. */
function convolve(tokens: tf.Tensor2D, span: number, weights: tf.Tensor2D, { layout }: Batch): tf.Tensor2D {
  return dense(windows(tokens, layout, span), weights, { relu: true });
}

/** Kim's (2014) text CNN: three convolutions side by side, each reduced to its strongest match in the text. */
export const cnn = defineNetwork({
  id: "cnn",
  name: "CNN",
  summary: "Looks for telling phrases of three to five words, wherever they stand in the text.",
  settings: networkSettings(
    { batchSize: 64 },
    {
      filters,
      filterWidth: wholeNumber(
        3,
        [1, 9],
        "Filter width",
        "Tokens in the narrowest filters. The others have one and two more.",
      ),
      ...headSettings(64),
      ...tokenSettings,
    },
  ),
  input: tokenInput,
  diagram: (s) => [
    ...embeddingStages(s),
    [0, 1, 2].map((more) => ({ title: "Convolution", detail: `${s.filters} filters of ${s.filterWidth + more}` })),
    [{ title: "Max", detail: "over tokens" }],
    ...headStages(s),
  ],
  weights: (s, classes) => ({
    narrow: denseWeights(s.filterWidth * s.embeddingWidth, s.filters),
    middle: denseWeights((s.filterWidth + 1) * s.embeddingWidth, s.filters),
    wide: denseWeights((s.filterWidth + 2) * s.embeddingWidth, s.filters),
    ...headWeights(3 * s.filters, s, classes),
  }),
  forward(w, batch, s) {
    const tokens = embedTokens(w.table, batch, s.spatialDropout); // [N, E]
    const strongest = [w.narrow, w.middle, w.wide].map((weights, more) =>
      maxOverTokens(convolve(tokens, s.filterWidth + more, weights, batch), batch.layout),
    ); // [B, F] each
    return head(concat(strongest), w, batch, s);
  },
});

const pairedInput: NetworkInput<TokenSettings> = {
  ...tokenInput,
  open(state, settings) {
    const encoder = tokenInput.open(state, settings);
    return { ...encoder, encode: (texts, words) => ({ ...encoder.encode(texts, words), paired: true }) };
  },
};

/** Embedding, convolution, max-pooling by two, an LSTM's last state, head. */
function convolutionalLstm(id: string, name: string, directions: 1 | 2, summary: string): Architecture {
  return defineNetwork({
    id,
    name,
    summary,
    settings: networkSettings(
      { batchSize: 64 },
      {
        filters,
        filterWidth: wholeNumber(3, [1, 9], "Filter width", "Tokens that each filter sees at once."),
        units: recurrentUnits,
        ...headSettings(32),
        ...tokenSettings,
      },
    ),
    input: pairedInput,
    diagram: (s) => [
      ...embeddingStages(s),
      [{ title: "Convolution", detail: `${s.filters} filters of ${s.filterWidth}` }],
      [{ title: "Max-pool", detail: "by two" }],
      (directions === 2 ? ["LSTM →", "LSTM ←"] : ["LSTM"]).map((title) => ({ title, detail: `${s.units} units` })),
      ...headStages(s),
    ],
    weights: (s, classes) => ({
      filters: denseWeights(s.filterWidth * s.embeddingWidth, s.filters),
      gates: gateWeights(s.filters, { cell: "lstm", directions, units: s.units }),
      recurrent: recurrentWeights({ cell: "lstm", directions, units: s.units }),
      ...headWeights(directions * s.units, s, classes),
    }),
    forward(w, batch, s) {
      const phrases = convolve(embedTokens(w.table, batch, s.spatialDropout), s.filterWidth, w.filters, batch); // [N, F]
      const pooled = maxOfPairs(phrases, batch.layout, batch.pooledLayout); // [N / 2, F]
      return head(lastStates("lstm", dense(pooled, w.gates), w.recurrent, { layout: batch.pooledLayout }), w, batch, s);
    },
  });
}

export const cnnLstm = convolutionalLstm(
  "cnn-lstm",
  "CNN-LSTM",
  1,
  "A convolution spots short phrases, and an LSTM reads those in order, in half as many steps as there are words.",
);

export const cnnBilstm = convolutionalLstm(
  "cnn-bilstm",
  "CNN-BiLSTM",
  2,
  "A convolution spots short phrases, and two LSTMs read those, one from each end.",
);
