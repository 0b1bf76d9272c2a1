import { deriveSeed, seededRandom } from "../../data/random";
import { startWord2Vec } from "../../ops/word2vec";
import type { Corpus } from "../../text/corpus";
import { indexTerms } from "../../text/vocabulary";
import type { WordVectors } from "../../text/word-vectors";
import { uniformValues } from "../network/layers";
import { exampleBatches } from "./examples";
import type { VectorJob } from "./settings";

/** The learning rate falls in a straight line from the first to the second, as in the original tool. */
const FIRST_RATES = { skipGram: 0.025, cbow: 0.05 };
const LAST_RATE = 1e-4;
/** Two tables of this many rows must fit in memory. */
const MOST_WORDS = 100_000;
/** The result's root mean square. Vectors from a small file are noisy: as large as GloVe's, they drown what is learnt later. */
const SPREAD = 0.1;

/** The corpus without its rare words, and with the others numbered from the commonest down. */
function withoutRareWords({ words, ids, offsets }: Corpus, minCount: number): Corpus & { counts: number[] } {
  const counts = new Int32Array(words.length);
  for (let i = 0; i < ids.length; i++) counts[ids[i]]++;
  const kept = [...counts.keys()]
    .filter((id) => counts[id] >= minCount)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MOST_WORDS);
  const ranks = new Int32Array(words.length).fill(-1);
  for (const [rank, id] of kept.entries()) ranks[id] = rank;
  const keptIds = new Int32Array(ids.length);
  const keptOffsets = new Int32Array(offsets.length);
  for (let text = 1, end = 0; text < offsets.length; text++) {
    for (let i = offsets[text - 1]; i < offsets[text]; i++) if (ranks[ids[i]] >= 0) keptIds[end++] = ranks[ids[i]];
    keptOffsets[text] = end;
  }
  return {
    words: kept.map((id) => words[id]),
    counts: kept.map((id) => counts[id]),
    ids: keptIds.subarray(0, keptOffsets[offsets.length - 1]),
    offsets: keptOffsets,
  };
}

/** On a small corpus all vectors point much the same way. Taking their mean away leaves what tells them apart. */
function centreAndScale(table: Float32Array, width: number): void {
  const mean = new Float64Array(width);
  for (let i = 0; i < table.length; i++) mean[i % width] += (table[i] * width) / table.length;
  let squares = 0;
  for (let i = 0; i < table.length; i++) {
    table[i] -= mean[i % width];
    squares += table[i] ** 2;
  }
  const scale = squares > 0 ? SPREAD / Math.sqrt(squares / table.length) : 0;
  for (let i = 0; i < table.length; i++) table[i] *= scale;
}

/** Word2Vec with negative sampling (Mikolov et al. 2013). One thread takes the examples in order, so a seed decides all. */
export async function trainWord2Vec(
  whole: Corpus,
  { settings, seed, cpu, breathe }: Pick<VectorJob, "settings" | "seed" | "cpu" | "breathe">,
): Promise<WordVectors> {
  const { embeddingWidth: width, word2vecNegatives: negatives } = settings;
  const corpus = withoutRareWords(whole, settings.word2vecMinCount);
  const cbow = settings.wordVectors === "cbow";
  const firstRate = cbow ? FIRST_RATES.cbow : FIRST_RATES.skipGram;
  const initial = uniformValues(corpus.words.length * width, 1 / width, seededRandom(seed, "vectors"));
  const model = startWord2Vec(await cpu(), initial, { width, negatives });
  try {
    const plan = { cbow, negatives, window: settings.word2vecWindow, epochs: settings.word2vecEpochs };
    for (const { examples, progress } of exampleBatches(corpus, plan, deriveSeed(seed, "word2vec"))) {
      model.learn(examples, firstRate + (LAST_RATE - firstRate) * progress);
      await breathe();
    }
    const table = await model.vectors();
    centreAndScale(table, width);
    const rows = indexTerms(corpus.words);
    return {
      width,
      get(word) {
        const row = rows.get(word);
        return row === undefined ? undefined : table.subarray(row * width, (row + 1) * width);
      },
    };
  } finally {
    model.dispose();
  }
}
