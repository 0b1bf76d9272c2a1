import { z } from "zod";
import type { Random } from "../../data/random";
import { paced } from "../../text/paced";
import { MAX_SEQUENCE_TOKENS, type TextSettings } from "../../text/settings";
import { createTokenizer } from "../../text/tokenize";
import { indexTerms, TermCounter } from "../../text/vocabulary";
import type { Diagram } from "../architecture";
import { savedArray, savedTerms } from "../saved-state";
import { dropoutRate, wholeNumber } from "../settings";
import { getDuplicateGroups } from "../training-rows";
import { fitVectors, loadPublicWordTest, RANDOM_BOUND, savedWidth } from "../vectors";
import { hasVector } from "../vectors/averager";
import { describeVectors, type VectorTable, vectorSettings } from "../vectors/settings";
import { readTokens } from "../word-encoding";
import { uniformValues } from "./layers";
import type { NetworkInput } from "./network";

const UNKNOWN = 0;
const COVERED_SHARE = 0.99;
const LONGEST = 512;

export const tokenSettings = {
  vocabulary: wholeNumber(
    10_000,
    [10, 200_000],
    "Vocabulary",
    "The model knows this many of the commonest training words.",
  ),
  maxTokens: wholeNumber(
    0,
    [0, LONGEST],
    "Tokens read",
    `The rest of a text goes unread. At 0, enough for 99% of the training texts, up to ${MAX_SEQUENCE_TOKENS}.`,
  ),
  ...vectorSettings,
  trainVectors: z.boolean().default(true).meta({
    title: "Train the vectors",
    description: "Lets training adjust the word vectors. Otherwise they stay frozen.",
  }),
  unknownWords: z.enum(["random", "zero"]).default("random").meta({
    title: "Words without a vector",
    description: "Whether they start as small random numbers or at zero.",
  }),
  spatialDropout: dropoutRate(
    0.2,
    "Spatial dropout",
    "The share of embedding channels hidden for a whole text in training.",
  ),
};

export type TokenSettings = z.infer<z.ZodObject<typeof tokenSettings>> & TextSettings;

export function embeddingStages(settings: TokenSettings): Diagram {
  return [
    [{ title: "Tokens", detail: `up to ${settings.vocabulary.toLocaleString("en")} words` }],
    [{ title: "Embedding", detail: `${describeVectors(settings)}${settings.trainVectors ? "" : ", frozen"}` }],
  ];
}

function initialTable(vectors: VectorTable, { unknownWords }: TokenSettings, random: Random): Float32Array {
  const { width } = vectors;
  const table = new Float32Array(width + vectors.table.length);
  table.set(vectors.table, width);
  if (unknownWords === "zero") return table;
  for (let word = 0; word < vectors.table.length / width; word++) {
    if (!hasVector(vectors, word)) table.set(uniformValues(width, RANDOM_BOUND, random), (word + 1) * width);
  }
  return table;
}

/** A text as its tokens in order. Row 0 of the table stands for every unknown word. */
export const tokenInput: NetworkInput<TokenSettings> = {
  async fit(job, random) {
    const { settings, train } = job;
    const tokenizer = createTokenizer(settings);
    const counter = new TermCounter();
    const duplicateGroups = await getDuplicateGroups(train, job.breathe);
    const lengths = new Int32Array(train.texts.length);
    await paced(train.texts.length, job.breathe, (row) => {
      const words = tokenizer.words(train.texts[row]);
      counter.add(words, duplicateGroups[row]);
      lengths[row] = words.length;
      return train.texts[row].length;
    });
    const covering = lengths.sort()[Math.ceil(COVERED_SHARE * lengths.length) - 1];
    const maxTokens = settings.maxTokens || Math.max(1, Math.min(MAX_SEQUENCE_TOKENS, covering));
    const vocabulary = counter.commonest(settings.vocabulary, await loadPublicWordTest(job));
    const vectors = await fitVectors(job, vocabulary);
    const arrays = { maxTokens: Float32Array.of(maxTokens), vectorWidth: Float32Array.of(vectors.width) };
    return { state: { terms: { vocabulary }, arrays }, table: initialTable(vectors, settings, random) };
  },

  settle: (state, settings) => ({ ...settings, embeddingWidth: savedWidth(state) }),

  open(state, settings) {
    const tokenizer = createTokenizer(settings);
    const vocabulary = savedTerms(state, "vocabulary");
    const places = indexTerms(vocabulary);
    const maxTokens = Math.max(1, Math.min(LONGEST, Math.floor(savedArray(state, "maxTokens", 1)[0])));
    return {
      tableShape: [vocabulary.length + 1, settings.embeddingWidth],
      maxTokens,
      encode(texts, tokenized) {
        const offsets = new Int32Array(texts.length + 1);
        const ids: number[] = [];
        texts.forEach((text, row) => {
          const words = tokenized?.[row] ?? tokenizer.words(text);
          for (let i = 0; i < Math.min(words.length, maxTokens); i++) {
            const place = places.get(words[i]);
            ids.push(place === undefined ? UNKNOWN : place + 1);
          }
          offsets[row + 1] = ids.length;
        });
        return { offsets, ids: new Int32Array(ids) };
      },
      read(text) {
        const all = tokenizer.tokens(text);
        const tokens = all.slice(0, maxTokens);
        return { ...readTokens(tokens, (word) => places.has(word)), unreadFrom: all.at(maxTokens)?.start ?? null };
      },
    };
  },
};
