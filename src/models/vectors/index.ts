import { InputError } from "../../data/input-error";
import { seededRandom } from "../../data/random";
import { type Corpus, readCorpus } from "../../text/corpus";
import { createTokenizer } from "../../text/tokenize";
import type { WordVectors } from "../../text/word-vectors";
import type { ModelState } from "../architecture";
import { uniformValues } from "../network/layers";
import { savedArray } from "../saved-state";
import { keepTellingDimensions } from "./dimensions";
import { readVectorFile } from "./file";
import { type VectorJob, type VectorTable, WIDEST } from "./settings";
import { trainWord2Vec } from "./word2vec";

/** Random vectors lie this near to zero. */
export const RANDOM_BOUND = 0.1;

function tabulate(vocabulary: string[], { width, get }: WordVectors): VectorTable {
  const table = new Float32Array(vocabulary.length * width);
  vocabulary.forEach((word, row) => {
    const vector = get(word) ?? get(word.toLowerCase());
    if (vector) table.set(vector, row * width);
  });
  return { width, table };
}

async function fromSource(job: VectorJob, vocabulary: string[]): Promise<VectorTable> {
  const { wordVectors, embeddingWidth: width } = job.settings;
  switch (wordVectors) {
    case "glove":
      return tabulate(vocabulary, await job.loadWordVectors());
    case "skip-gram":
    case "cbow":
      return tabulate(vocabulary, await trainWord2Vec(await trainingCorpus(job), job));
    case "file":
      if (!job.vectorFile) {
        throw new InputError(
          "The word vectors are set to come from a file: give a .txt or .vec file, or choose others.",
        );
      }
      return tabulate(vocabulary, await readVectorFile(job.vectorFile, vocabulary, job.breathe));
    case "random":
      return {
        width,
        table: uniformValues(vocabulary.length * width, RANDOM_BOUND, seededRandom(job.seed, "vectors")),
      };
  }
}

function trainingCorpus({ train, settings, breathe }: VectorJob): Promise<Corpus> {
  return readCorpus(train.texts, createTokenizer(settings), breathe);
}

/** Tests whether GloVe has a word, if the settings use GloVe. A user's own vector file may be private. */
export async function loadPublicWordTest(job: VectorJob): Promise<((word: string) => boolean) | undefined> {
  if (job.settings.wordVectors !== "glove") return undefined;
  const vectors = await job.loadWordVectors();
  return (word) => vectors.get(word.toLowerCase()) !== undefined;
}

/** The vectors that the settings ask for. Whatever is learnt comes from the training rows alone. */
export async function fitVectors(job: VectorJob, vocabulary: string[]): Promise<VectorTable> {
  const vectors = await fromSource(job, vocabulary);
  const { keepDimensions } = job.settings;
  const selects = keepDimensions > 0 && keepDimensions < vectors.width;
  return selects ? keepTellingDimensions(job, vocabulary, vectors) : vectors;
}

/** The source decides the width, so a model's state records it, as `vectorWidth`. */
export function savedWidth(state: ModelState): number {
  return Math.max(1, Math.min(WIDEST, Math.floor(savedArray(state, "vectorWidth", 1)[0]) || 1));
}
