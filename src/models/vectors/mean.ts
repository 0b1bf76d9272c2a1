import { paced } from "../../text/paced";
import type { TextSettings } from "../../text/settings";
import { createTokenizer } from "../../text/tokenize";
import { TermCounter } from "../../text/vocabulary";
import type { ModelState, Reading } from "../architecture";
import { savedArray, savedTerms } from "../saved-state";
import { getDuplicateGroups } from "../training-rows";
import { readTokens } from "../word-encoding";
import { createAverager, hasVector } from "./averager";
import { fitVectors, loadPublicWordTest, savedWidth } from "./index";
import type { VectorJob } from "./settings";

/** The saved model holds a vector for each word, so this bounds its size. */
const MOST_WORDS = 20_000;

/** Vectors for the commonest training words. The state's names all begin with `vector`. */
export async function fitMeanVectors(job: VectorJob): Promise<ModelState> {
  const { texts } = job.train;
  const tokenizer = createTokenizer(job.settings);
  const counter = new TermCounter();
  const duplicateGroups = await getDuplicateGroups(job.train, job.breathe);
  await paced(texts.length, job.breathe, (row) => {
    counter.add(tokenizer.words(texts[row]), duplicateGroups[row]);
    return texts[row].length;
  });
  const vocabulary = counter.commonest(MOST_WORDS, await loadPublicWordTest(job));
  const vectors = await fitVectors(job, vocabulary);
  const { width, table } = vectors;
  const vectorWords: string[] = [];
  vocabulary.forEach((word, row) => {
    if (hasVector(vectors, row)) table.copyWithin((vectorWords.push(word) - 1) * width, row * width, (row + 1) * width);
  });
  return {
    terms: { vectorWords },
    arrays: { vectors: table.slice(0, vectorWords.length * width), vectorWidth: Float32Array.of(width) },
  };
}

export interface MeanVectors {
  width: number;
  /** [texts, width], flat: the mean over each text's words that have a vector, or zeros if none has. */
  encode(texts: readonly string[], words?: string[][]): Float32Array;
  read(text: string): Reading;
}

export function openMeanVectors(state: ModelState, settings: TextSettings): MeanVectors {
  const tokenizer = createTokenizer(settings);
  const words = savedTerms(state, "vectorWords");
  const width = savedWidth(state);
  const { knows, average } = createAverager(words, {
    width,
    table: savedArray(state, "vectors", words.length * width),
  });
  return {
    width,
    encode(texts, tokenized) {
      const means = new Float32Array(texts.length * width);
      for (const [row, text] of texts.entries()) {
        average(tokenized?.[row] ?? tokenizer.words(text), means.subarray(row * width, (row + 1) * width));
      }
      return means;
    },
    read(text) {
      return readTokens(tokenizer.tokens(text), knows);
    },
  };
}
