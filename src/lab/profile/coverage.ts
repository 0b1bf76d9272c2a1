import type { Breathe } from "../../data/steps";
import type { Corpus } from "../../text/corpus";
import { paced } from "../../text/paced";
import type { WordVectors } from "../../text/word-vectors";

/** For each text, how many words it has, and how many of those have a vector. */
export interface Coverage {
  words: Int32Array;
  covered: Int32Array;
}

/** Starts with a letter or is a hashtag, and is no link. */
const WORD = /^#?\p{L}[^:/.]*$/u;

export async function measureCoverage(
  { words, ids, offsets }: Corpus,
  vectors: WordVectors,
  breathe: Breathe,
): Promise<Coverage> {
  const isWord = new Uint8Array(words.length);
  const hasVector = new Uint8Array(words.length);
  await paced(words.length, breathe, (id) => {
    isWord[id] = Number(WORD.test(words[id]));
    hasVector[id] = Number(isWord[id] && vectors.get(words[id]) !== undefined);
    return words[id].length;
  });
  const coverage = { words: new Int32Array(offsets.length - 1), covered: new Int32Array(offsets.length - 1) };
  await paced(offsets.length - 1, breathe, (row) => {
    for (let i = offsets[row]; i < offsets[row + 1]; i++) {
      coverage.words[row] += isWord[ids[i]];
      coverage.covered[row] += hasVector[ids[i]];
    }
    return offsets[row + 1] - offsets[row];
  });
  return coverage;
}

function sum(counts: Int32Array): number {
  return counts.reduce((total, count) => total + count, 0);
}

export function coveredShare({ words, covered }: Coverage): number | null {
  return words.some(Boolean) ? sum(covered) / sum(words) : null;
}
