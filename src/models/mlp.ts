import { z } from "zod";
import { sparseDense } from "../ops/sparse-dense";
import type { Diagram } from "./architecture";
import { defineNetwork } from "./network/define";
import { featureInput, meanVectorFeatures } from "./network/feature-input";
import { head, headSettings, headStages, headWeights } from "./network/head";
import { networkSettings } from "./network/network";
import { tfidfFeatures } from "./network/tfidf-features";
import { wholeNumber } from "./settings";
import { describeVectors, tfidfOrVectorSettings } from "./vectors/settings";

const MOST_TERMS = 100_000;

const settings = networkSettings(
  { batchSize: 256 },
  {
    ...tfidfOrVectorSettings,
    terms: wholeNumber(2500, [10, MOST_TERMS], "Terms", "TF-IDF weighs this many of the commonest training words."),
    topFeatures: z.int().min(0).max(MOST_TERMS).default(0).meta({
      title: "Feature selection",
      description: "Keeps this many of those terms: the ones that tell most about the label. At 0, all.",
      off: 0,
    }),
    firstUnits: wholeNumber(256, [1, 1024], "First layer's units", "The width of the first hidden layer."),
    ...headSettings(128),
    output: z.enum(["softmax", "sigmoid"]).default("softmax").meta({
      title: "Output",
      description: "Train one softmax with cross-entropy, or a sigmoid for each class with binary cross-entropy.",
    }),
  },
);

type Settings = z.infer<typeof settings>;

function featureStages(s: Settings): Diagram {
  if (s.features === "vectors") return [[{ title: "Mean word vector", detail: describeVectors(s) }]];
  const selection = {
    title: "Selection",
    detail: `the top ${s.topFeatures.toLocaleString("en")} by mutual information`,
  };
  return [
    [{ title: "TF-IDF", detail: `${s.terms.toLocaleString("en")} terms` }],
    ...(s.topFeatures > 0 ? [[selection]] : []),
  ];
}

/** MultiSentiNet: two dense layers on TF-IDF or on mean word vectors. */
export const mlp = defineNetwork({
  id: "mlp",
  name: "MLP",
  summary: "Two dense layers on which words occur, whatever their order: the quickest of the networks.",
  settings,
  input: featureInput<Settings>((s) => (s.features === "tfidf" ? tfidfFeatures : meanVectorFeatures)),
  diagram: (s) => [
    [{ title: "Tokens", detail: "the whole text" }],
    ...featureStages(s),
    [{ title: "Dense", detail: `${s.firstUnits} units, ReLU` }],
    ...headStages(s),
  ],
  weights: (s, classes) => headWeights(s.firstUnits, s, classes),
  forward(w, batch, s) {
    const features = { offsets: batch.layout.offsets, columns: batch.ids, values: batch.values }; // [B, features]
    return head(sparseDense(features, w.table, { relu: true, dropout: batch.dropout(s.dropout) }), w, batch, s);
  },
});
