import { stopwords } from "@orama/stopwords/english";
import type { Breathe } from "../../data/steps";
import type { Corpus } from "../../text/corpus";
import { paced } from "../../text/paced";
import { PairTable } from "../../text/pair-table";
import { UNPROCESSED } from "../../text/settings";
import { createTokenizer } from "../../text/tokenize";
import type { Reading } from "./sample";
import type { DataProfile, TermCount, TopNgrams } from "./types";

const TOP = 12;
const MAX_NGRAMS = 2_000_000;
const RANKS_PER_DECADE = 30;
const PLACEHOLDER = /^<\w+>$/;

/** The n-grams of one length. */
interface Ngrams {
  /** For each token of the corpus, the number of the n-gram that ends there, or -1. */
  endingAt: Int32Array;
  counts: Int32Array;
  spell(ngram: number): string;
}

/** Marks the stop words, punctuation, links and mentions, which lead every list and say nothing of the data. */
async function findFillers({ corpus: { words }, settings }: Reading, breathe: Breathe): Promise<Uint8Array> {
  const strict = createTokenizer({
    ...UNPROCESSED,
    expandContractions: true,
    urls: "remove",
    mentions: "remove",
    punctuation: "remove",
    removeStopWords: true,
  });
  const isRemoved = (word: string): boolean => PLACEHOLDER.test(word) || strict.words(word).length === 0;
  // Stemming turns “this” into “thi”, which is in no list.
  const altered = new Set(createTokenizer(settings).words(stopwords.filter(isRemoved).join(" ")));
  const isFiller = new Uint8Array(words.length);
  await paced(words.length, breathe, (id) => {
    isFiller[id] = Number(altered.has(words[id]) || isRemoved(words[id]));
    return 10 * words[id].length;
  });
  return isFiller;
}

/** Of equally common ones, the first seen. */
function commonest({ counts, spell }: Ngrams): TermCount[] {
  const top: number[] = [];
  for (let ngram = 0; ngram < counts.length; ngram++) {
    if (counts[ngram] <= (top.length === TOP ? counts[top[TOP - 1]] : 0)) continue;
    top.splice(top.findLastIndex((other) => counts[other] >= counts[ngram]) + 1, 0, ngram);
    top.splice(TOP);
  }
  return top.map((ngram) => ({ term: spell(ngram), count: counts[ngram] }));
}

/** In one class, or in all. A phrase is always of tokens that stand side by side: none jumps over a filler. */
export async function commonTerms(
  reading: Reading,
  label: number | null,
  withFillers: boolean,
  breathe: Breathe,
): Promise<TopNgrams> {
  const { words, ids, offsets } = reading.corpus;
  const rows = label === null ? [...reading.sample.rows.keys()] : reading.sample.byClass[label];
  const isFiller = withFillers ? new Uint8Array(words.length) : await findFillers(reading, breathe);

  async function tally(size: number, skip: number, ngramAt: (token: number) => number): Promise<Omit<Ngrams, "spell">> {
    const endingAt = new Int32Array(ids.length).fill(-1);
    const counts = new Int32Array(size);
    await paced(rows.length, breathe, (i) => {
      for (let token = offsets[rows[i]] + skip; token < offsets[rows[i] + 1]; token++) {
        if (!isFiller[ids[token]]) endingAt[token] = ngramAt(token);
        if (endingAt[token] >= 0) counts[endingAt[token]]++;
      }
      return offsets[rows[i] + 1] - offsets[rows[i]];
    });
    return { endingAt, counts };
  }

  /** An n-gram is a pair: the shorter n-gram before it, and its last word. */
  async function lengthen({ endingAt, spell }: Ngrams): Promise<Ngrams> {
    const table = new PairTable(Math.min(ids.length, MAX_NGRAMS));
    return {
      ...(await tally(table.capacity, 1, (token) =>
        endingAt[token - 1] < 0 ? -1 : table.add(endingAt[token - 1], ids[token]),
      )),
      spell: (ngram) => `${spell(table.members[2 * ngram])} ${words[table.members[2 * ngram + 1]]}`,
    };
  }

  const ones: Ngrams = { ...(await tally(words.length, 0, (token) => ids[token])), spell: (word) => words[word] };
  const twos = await lengthen(ones);
  return { unigrams: commonest(ones), bigrams: commonest(twos), trigrams: commonest(await lengthen(twos)) };
}

/** The sample's rows in which a term was counted. */
export function rowsWithTerm({ sample, corpus: { words, ids, offsets } }: Reading, term: string): Int32Array {
  const wanted = term.split(" ").map((word) => words.indexOf(word));
  return sample.rows.filter((_, row) => {
    for (let start = offsets[row]; start + wanted.length <= offsets[row + 1]; start++) {
      if (ids[start] === wanted[0] && wanted.every((id, i) => ids[start + i] === id)) return true;
    }
    return false;
  });
}

export function rankTokens({ words, ids }: Corpus): Pick<DataProfile, "rankFrequency" | "halfOfTokens" | "seenOnce"> {
  const counts = new Int32Array(words.length);
  for (let i = 0; i < ids.length; i++) counts[ids[i]]++;
  const ranked = [...words.keys()].sort((a, b) => counts[b] - counts[a]);
  const ranks = new Set<number>();
  for (let rank = 1; rank < words.length; rank *= 10 ** (1 / RANKS_PER_DECADE)) ranks.add(Math.round(rank));
  if (words.length > 0) ranks.add(words.length);
  let halfOfTokens = 0;
  for (let tokens = 0; 2 * tokens < ids.length; ) tokens += counts[ranked[halfOfTokens++]];
  return {
    rankFrequency: Array.from(ranks, (rank) => ({
      rank,
      term: words[ranked[rank - 1]],
      count: counts[ranked[rank - 1]],
    })),
    halfOfTokens,
    seenOnce: counts.filter((count) => count === 1).length,
  };
}
