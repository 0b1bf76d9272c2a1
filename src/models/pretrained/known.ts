import type { EncoderConfig } from "./config";

/** The hub's names for the encoders in the model list. */
export const KNOWN_CHECKPOINTS = {
  minilm: "sentence-transformers/all-MiniLM-L6-v2",
  distilbert: "distilbert/distilbert-base-uncased",
  bert: "google-bert/bert-base-uncased",
  roberta: "FacebookAI/roberta-base",
  multilingual: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
};

/** A checkpoint that is already a classifier. */
export const READY_CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english";

const BASE: EncoderConfig = {
  vocabulary: 30_522,
  positions: 512,
  width: 768,
  layers: 12,
  heads: 12,
  feedForward: 3072,
  epsilon: 1e-12,
  activation: "gelu",
  dropout: 0.1,
  attentionDropout: 0.1,
};
const MINI = { ...BASE, width: 384, feedForward: 1536 };
const { minilm, distilbert, bert, roberta, multilingual } = KNOWN_CHECKPOINTS;

/** What the hub would say of these, so that choosing one shows its size and cost before any request is made. */
export const KNOWN_SIZES = new Map<string, { config: EncoderConfig; bytes: number }>([
  [minilm, { config: { ...MINI, layers: 6 }, bytes: 91_335_235 }],
  [distilbert, { config: { ...BASE, layers: 6 }, bytes: 268_421_313 }],
  [bert, { config: BASE, bytes: 440_916_400 }],
  [roberta, { config: { ...BASE, vocabulary: 50_265, epsilon: 1e-5 }, bytes: 500_174_398 }],
  [multilingual, { config: { ...MINI, vocabulary: 250_037 }, bytes: 479_723_763 }],
  [
    READY_CLASSIFIER,
    {
      config: { ...BASE, layers: 6, head: { activation: "relu", labels: ["NEGATIVE", "POSITIVE"] } },
      bytes: 268_064_743,
    },
  ],
]);
