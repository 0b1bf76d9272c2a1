import { type Fingerprints, mix } from "./fingerprints";
import { ROWS_A_STEP, type Steps } from "./steps";

/** Texts are compared by their phrases: runs of this many words. */
const PHRASE = 3;
/** More than this share of a text's words must lie in phrases of the other text. */
const COPIED_SHARE = 0.8;
/** So many shared words are no chance, and need only be half of the text. */
const LONG_OVERLAP = 10;
const CANDIDATES = 3;
/** A candidate must be the first text to hold one matching phrase for every this many words of the overlap needed. */
const WORDS_PER_VOTE = 5;

/** A phrase that more texts than this have is a stock one, which points to none of them. */
const STOCK_FROM = 50;

function phraseOf(words: Int32Array, place: number): number {
  return mix(mix(mix(7, words[place]), words[place + 1]), words[place + 2]);
}

function wordsNeeded(length: number): number {
  return Math.min(Math.floor(COPIED_SHARE * length) + 1, Math.max(LONG_OVERLAP, length / 2));
}

/** How many of a text's words lie in phrases that pass a test. */
function covered(starts: Uint32Array, row: number, isShared: (place: number) => boolean): number {
  let count = 0;
  let coveredTo = 0;
  for (let place = starts[row]; place + PHRASE <= starts[row + 1]; place++) {
    if (!isShared(place)) continue;
    count += place + PHRASE - Math.max(place, coveredTo);
    coveredTo = place + PHRASE;
  }
  return count;
}

/**
 * Calls `link` for each of `rows` that is a near copy or an excerpt of one at least as long.
 *
 * Texts are taken longest first, and an index keeps only the first place of each phrase, so the work is linear. A short
 * text is linked to one longer text at most: a common phrase cannot chain all the texts that hold it into one group.
 */
export function* findNearCopies(
  { words, starts }: Fingerprints,
  rows: number[],
  link: (row: number, other: number) => void,
): Steps<void> {
  const lengthOf = (row: number): number => starts[row + 1] - starts[row];
  const rowsByLength = new Map<number, number[]>();
  for (const row of rows) if (!rowsByLength.get(lengthOf(row))?.push(row)) rowsByLength.set(lengthOf(row), [row]);
  const lengths = [...rowsByLength.keys()].filter((length) => length >= PHRASE).sort((a, b) => b - a);
  const index = new PhraseIndex(words.length);
  /** For each phrase of the current row that an earlier row has, its first offset in `words`. */
  const matches = new Uint32Array(lengths[0] ?? 0);

  /** Only the stretch of the other text around a shared phrase is read, however long that text is. */
  function countSharedWords(row: number, other: number, near: number): number {
    const reach = 2 * lengthOf(row);
    const phrases = new Set<number>();
    const end = Math.min(starts[other + 1] - PHRASE, near + reach);
    for (let i = Math.max(starts[other], near - reach); i <= end; i++) phrases.add(phraseOf(words, i) >> 1);
    return covered(starts, row, (offset) => phrases.has(phraseOf(words, offset) >> 1));
  }

  function insert(row: number): void {
    const start = starts[row];
    const end = starts[row + 1];
    let matchCount = 0;
    for (let offset = start; offset + PHRASE <= end; offset++) {
      const first = index.getOrInsert(phraseOf(words, offset), offset);
      if (first < start || first >= end) matches[matchCount++] = first;
    }
    const needed = wordsNeeded(end - start);
    if (PHRASE * matchCount < needed) return;
    const minVotes = Math.ceil(needed / WORDS_PER_VOTE);
    for (const { other, offset } of findCandidates(matches.subarray(0, matchCount), starts, minVotes, end - start)) {
      const shared = countSharedWords(row, other, offset);
      if (shared < needed) continue;
      link(row, other);
      if (shared < LONG_OVERLAP) break;
    }
  }

  let insertedCount = 0;
  for (const length of lengths) {
    for (const row of rowsByLength.get(length) ?? []) {
      if (insertedCount++ % ROWS_A_STEP === 0) yield;
      insert(row);
    }
  }
}

/** Those of `suspects` that copy one of `originals` or are copied by one. Here a short text counts for all that hold it. */
export function* findCopiesOf(
  { words, starts }: Fingerprints,
  originals: Iterable<number>,
  suspects: number[],
): Steps<Set<number>> {
  const lengthOf = (row: number): number => starts[row + 1] - starts[row];
  function phrasesOf(row: number): Set<number> {
    const phrases = new Set<number>();
    for (let place = starts[row]; place + PHRASE <= starts[row + 1]; place++) phrases.add(phraseOf(words, place));
    return phrases;
  }
  const holders = new Map<number, number[]>();
  let done = 0;
  for (const row of suspects) {
    if (done++ % ROWS_A_STEP === 0) yield;
    for (const phrase of phrasesOf(row)) {
      if (!holders.get(phrase)?.push(row)) holders.set(phrase, [row]);
    }
  }

  const copies = new Set<number>();
  for (const row of originals) {
    if (done++ % ROWS_A_STEP === 0) yield;
    const votes = new Map<number, number>();
    let stock = 0;
    for (const phrase of phrasesOf(row)) {
      const others = holders.get(phrase) ?? [];
      if (others.length > STOCK_FROM) stock++;
      else for (const other of others) votes.set(other, (votes.get(other) ?? 0) + 1);
    }
    for (const [other, shared] of votes) {
      const [shorter, longer] = lengthOf(row) <= lengthOf(other) ? [row, other] : [other, row];
      const needed = wordsNeeded(lengthOf(shorter));
      if (PHRASE * (shared + stock) < needed) continue;
      const phrases = phrasesOf(longer);
      if (covered(starts, shorter, (place) => phrases.has(phraseOf(words, place))) >= needed) copies.add(other);
    }
  }
  return copies;
}

/** The texts that hold most of the `offsets`, and at least `minVotes` within `2 * length` words, each with one offset. */
function findCandidates(
  offsets: Uint32Array,
  starts: Uint32Array,
  minVotes: number,
  length: number,
): { other: number; offset: number }[] {
  offsets.sort();
  const candidates: { other: number; offset: number; votes: number }[] = [];
  for (let from = 0, to = 1; from + minVotes <= offsets.length; from = to++) {
    const offset = offsets[from];
    if (offsets[from + minVotes - 1] - offset > 2 * length) continue;
    const other = textAt(offset, starts);
    while (to < offsets.length && offsets[to] < starts[other + 1]) to++;
    if (to - from >= minVotes) candidates.push({ other, offset, votes: to - from });
  }
  return candidates.sort((a, b) => b.votes - a.votes).slice(0, CANDIDATES);
}

function textAt(place: number, starts: Uint32Array): number {
  let low = 0;
  for (let high = starts.length - 1; high - low > 1; ) {
    const middle = (low + high) >>> 1;
    if (starts[middle] <= place) low = middle;
    else high = middle;
  }
  return low;
}

/** A hash table on a typed array: a `Map` holds 16 million entries at most, and takes ten times the memory. */
class PhraseIndex {
  /** Zero is free. The low bits hold an offset plus one, and the others a tag from the phrase's hash. */
  private readonly slots: Int32Array;
  private readonly offsetMask: number;

  constructor(phraseCount: number) {
    this.slots = new Int32Array(Math.ceil(1.5 * phraseCount) + 1);
    this.offsetMask = -1 >>> Math.clz32(phraseCount);
  }

  /** The phrase's first offset, which is `offset` if it is new. Tags can collide, so callers verify a match. */
  getOrInsert(phrase: number, offset: number): number {
    const { slots, offsetMask } = this;
    const tag = mix(phrase, 1) & ~offsetMask;
    let slot = Math.floor(((phrase >>> 0) / 2 ** 32) * slots.length);
    for (let entry = slots[slot]; entry !== 0; entry = slots[slot]) {
      if ((entry & ~offsetMask) === tag) return (entry & offsetMask) - 1;
      if (++slot === slots.length) slot = 0;
    }
    slots[slot] = tag | (offset + 1);
    return offset;
  }
}
