import { groupBy } from "../../ops/ragged";
import { type Corpus, intern } from "../../text/corpus";
import { paced } from "../../text/paced";
import { PairTable } from "../../text/pair-table";
import { placesOfHighest } from "../../text/selection";
import { smoothIdf } from "../../text/tfidf";
import { alphabetically } from "../../text/vocabulary";
import { characterGrams } from "./grams";

/** The columns of a TF-IDF row: the words, then the pairs, then the character grams. */
export interface Features {
  words: string[];
  /** Words with no column of their own, which selection has left only in pairs. */
  partners: string[];
  /** Two numbers a pair, which count through `words` and then `partners`. */
  pairs: Float32Array;
  grams: string[];
  idf: Float32Array;
}

/** Which terms are features, beside single words. */
export interface TermKinds {
  pairs: boolean;
  grams: boolean;
}

// The first seen are the candidates. In shuffled rows, whatever is common comes early.
const MAX_PAIRS = 2_000_000;
const MAX_GRAMS = 1_000_000;

/**
 * Keeps the `limit` features that are in most texts. A pair is never in more texts than its words, so they stay with it.
 * A word, pair or gram that only one of `duplicateGroups` has is left out: a saved model would disclose it.
 */
export async function fitFeatures(
  corpus: Corpus,
  duplicateGroups: Int32Array,
  limit: number,
  breathe: () => Promise<void>,
  kinds: TermKinds,
): Promise<Features> {
  const { words, ids, offsets } = corpus;
  const rows = offsets.length - 1;
  const grams = new Map<string, number>();
  const gramsOfWord: number[][] = [];
  await paced(words.length, breathe, (word) => {
    const numbers = kinds.grams ? characterGrams(words[word]).map((gram) => intern(grams, gram, MAX_GRAMS)) : [];
    gramsOfWord.push(numbers.includes(-1) ? numbers.filter((number) => number >= 0) : numbers);
    return numbers.length;
  });

  const pairs = new PairTable(kinds.pairs ? Math.min(ids.length, MAX_PAIRS) : 0);
  const gramsAt = words.length + pairs.capacity;
  const textsWith = new Int32Array(gramsAt + grams.size);
  const lastRow = new Int32Array(textsWith.length).fill(-1);
  const isShared = new Uint8Array(textsWith.length);
  function see(candidate: number, row: number): void {
    const previous = lastRow[candidate];
    if (previous === row) return;
    textsWith[candidate]++;
    lastRow[candidate] = row;
    if (!isShared[candidate] && previous >= 0 && duplicateGroups[previous] !== duplicateGroups[row]) {
      isShared[candidate] = 1;
    }
  }
  await paced(rows, breathe, (row) => {
    for (let i = offsets[row]; i < offsets[row + 1]; i++) {
      const pair = i > offsets[row] ? pairs.add(ids[i - 1], ids[i]) : -1;
      if (pair >= 0) see(words.length + pair, row);
      if (lastRow[ids[i]] === row) continue;
      see(ids[i], row);
      for (const gram of gramsOfWord[ids[i]]) see(gramsAt + gram, row);
    }
    return offsets[row + 1] - offsets[row];
  });

  const shared = listNonZeroIndices(isShared);
  const size = Math.min(limit, shared.length);
  const commonest = placesOfHighest(
    shared.map((candidate) => textsWith[candidate]),
    size,
  ).map((index) => shared[index]);
  const candidates = { words, partners: [], pairs: pairs.members, grams: [...grams.keys()] };
  const kept = await inAlphabeticalOrder(candidates, commonest, breathe);
  const idf = new Float32Array(size);
  for (let column = 0; column < size; column++) idf[column] = smoothIdf(rows, textsWith[kept[column]]);
  return { ...keepTerms(candidates, kept), idf };
}

function listNonZeroIndices(flags: Uint8Array): Int32Array {
  const indices: number[] = [];
  for (let index = 0; index < flags.length; index++) if (flags[index]) indices.push(index);
  return new Int32Array(indices);
}

interface Candidates {
  words: string[];
  partners: string[];
  pairs: Int32Array | Float32Array;
  grams: string[];
}

/** Sorts the words, the pairs and the grams among `columns`. In order of first sight they would read like the rows. */
async function inAlphabeticalOrder(
  { words, pairs, grams }: Candidates,
  columns: Int32Array,
  breathe: () => Promise<void>,
): Promise<Int32Array> {
  const gramsAt = words.length + pairs.length / 2;
  const [wordEnd, pairEnd] = [words.length, gramsAt].map((end) => columns.findLastIndex((column) => column < end) + 1);
  columns.subarray(0, wordEnd).sort((a, b) => alphabetically(words[a], words[b]));
  await breathe();
  // A pair is kept only with its words, so a radix sort by their ranks orders the pairs.
  const ranks = new Int32Array(words.length);
  for (let rank = 0; rank < wordEnd; rank++) ranks[columns[rank]] = rank;
  const pairColumns = columns.subarray(wordEnd, pairEnd);
  for (const side of [1, 0]) {
    const keys = pairColumns.map((column) => ranks[pairs[2 * (column - words.length) + side]]);
    const { members } = groupBy(keys, wordEnd);
    pairColumns.set(members.map((index) => pairColumns[index]));
  }
  await breathe();
  columns.subarray(pairEnd).sort((a, b) => alphabetically(grams[a - gramsAt], grams[b - gramsAt]));
  await breathe();
  return columns;
}

/** `columns` are of words, then of pairs, then of grams. */
function keepTerms(candidates: Candidates, columns: Int32Array): Omit<Features, "idf"> {
  const { words, pairs, grams } = candidates;
  const members = words.concat(candidates.partners);
  const gramsAt = words.length + pairs.length / 2;
  const keptWords: string[] = [];
  const partners: string[] = [];
  const keptGrams: string[] = [];
  const keptPairs = new Float32Array(2 * columns.length);
  const numbers = new Int32Array(members.length).fill(-1);
  let end = 0;
  function keepMember(word: number): void {
    if (numbers[word] < 0) numbers[word] = keptWords.length + partners.push(members[word]) - 1;
    keptPairs[end++] = numbers[word];
  }
  for (const column of columns) {
    if (column < words.length) numbers[column] = keptWords.push(words[column]) - 1;
    else if (column >= gramsAt) keptGrams.push(grams[column - gramsAt]);
    else {
      keepMember(pairs[2 * (column - words.length)]);
      keepMember(pairs[2 * (column - words.length) + 1]);
    }
  }
  return { words: keptWords, partners, pairs: keptPairs.slice(0, end), grams: keptGrams };
}

/** Narrows features to some columns, in rising order. */
export function keepColumns(features: Features, columns: Int32Array): Features {
  return { ...keepTerms(features, columns), idf: Float32Array.from(columns, (column) => features.idf[column]) };
}
