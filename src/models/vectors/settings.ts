import { z } from "zod";
import type { TextSettings } from "../../text/settings";
import type { LearningJob } from "../architecture";
import { wholeNumber } from "../settings";

export const WIDEST = 512;

export const vectorSettings = {
  wordVectors: z.enum(["glove", "skip-gram", "cbow", "file", "random"]).default("glove").meta({
    title: "Word vectors",
    description:
      "GloVe's English vectors, Word2Vec (skip-gram or CBOW) trained on your training rows, your own file, or random ones.",
    off: "random",
  }),
  embeddingWidth: wholeNumber(
    100,
    [1, WIDEST],
    "Vector width",
    "Numbers for each word, from Word2Vec or at random. GloVe has 100, and a file has its own.",
  ),
  keepDimensions: z.int().min(0).max(WIDEST).default(0).meta({
    title: "Dimensions kept",
    description: "Keeps this many of the vectors' dimensions: those that tell most about the label. At 0, all.",
    off: 0,
  }),
  word2vecWindow: wholeNumber(5, [1, 50], "Word2Vec window", "Words this far to either side are a word's context."),
  word2vecMinCount: wholeNumber(2, [1, 1000], "Word2Vec minimum count", "A rarer word gets no vector."),
  word2vecNegatives: wholeNumber(5, [1, 50], "Word2Vec negatives", "Random words set against each true neighbour."),
  word2vecEpochs: wholeNumber(15, [1, 200], "Word2Vec epochs", "Word2Vec's passes over the training rows."),
};

export type VectorSettings = z.infer<z.ZodObject<typeof vectorSettings>>;

export type VectorJob = LearningJob<VectorSettings & TextSettings>;

/** A row for each word of a vocabulary, of zeros where the word has no vector. */
export interface VectorTable {
  width: number;
  table: Float32Array;
}

/** For a diagram. */
export function describeVectors({ wordVectors, embeddingWidth, keepDimensions }: VectorSettings): string {
  const source = {
    glove: "GloVe",
    "skip-gram": `skip-gram, ${embeddingWidth} wide`,
    cbow: `CBOW, ${embeddingWidth} wide`,
    file: "your file",
    random: `random, ${embeddingWidth} wide`,
  }[wordVectors];
  return keepDimensions > 0 ? `${source}, top ${keepDimensions}` : source;
}

/** For a model that reads either. On TF-IDF an ablation of the vectors would change nothing, so `features` is the switch. */
export const tfidfOrVectorSettings = {
  features: z.enum(["tfidf", "vectors"]).default("tfidf").meta({
    title: "Features",
    description: "The TF-IDF of a text's terms, or the mean of its words' vectors.",
    off: "tfidf",
  }),
  ...vectorSettings,
  wordVectors: vectorSettings.wordVectors.meta({ ...vectorSettings.wordVectors.meta(), off: undefined }),
};
