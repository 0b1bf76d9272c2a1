import { type Fingerprints, mix } from "./fingerprints";
import { ROWS_A_STEP, type Steps } from "./steps";

const MIN_WORDS = 3;
/** A longer text with a few edits still shares most of its trigrams, which `findNearCopies` detects. */
const MAX_WORDS = 24;
/** Two near-duplicates differ by at most one word in this many. */
const WORDS_PER_EDIT = 3;
/** Texts that differ by two words or fewer have at least two of their four rarest words in common. */
const KEY_WORD_COUNT = 4;
const KEYS_PER_TEXT = (KEY_WORD_COUNT * (KEY_WORD_COUNT - 1)) / 2;
/** Bounds the comparisons for each key, which keeps the search linear in the number of rows. */
const MAX_CANDIDATES = 3;
/** In nats. In a small file, this keeps a stock phrase such as "the food was" from linking texts. */
const MIN_INFORMATION = 13;

function countBits(mask: number): number {
  const pairs = mask - ((mask >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A multimap from a pair of rare words to the texts that have it, newest first, as chains in typed arrays. */
class WordEditIndex {
  /** By word hash. A collision only makes a word look more frequent. */
  private readonly wordCounts: Uint32Array;
  /** An entry's number plus one, or zero. Entry e belongs to row `e / KEYS_PER_TEXT`. */
  private readonly buckets: Uint32Array;
  private readonly nextEntries: Uint32Array;
  /** For each row, a 32-bit Bloom filter of its words. */
  private readonly masks: Int32Array;
  private readonly lastComparedWith: Int32Array;
  private readonly keyWords = new Int32Array(KEY_WORD_COUNT);
  private readonly lengths = new Int32Array(MAX_WORDS + 1);
  private wordTotal = 0;
  /** In nats. Among n texts, about √n pairs share words of joint probability n^-1.5 by chance: too few to chain. */
  private readonly minInformation: number;

  constructor(
    private readonly words: Int32Array,
    private readonly starts: Uint32Array,
    textCount: number,
  ) {
    const rowCount = starts.length - 1;
    this.wordCounts = new Uint32Array(2 ** Math.max(15, Math.floor(Math.log2(words.length / 4))));
    this.buckets = new Uint32Array(2 ** Math.ceil(Math.log2(KEYS_PER_TEXT * textCount + 1)));
    this.nextEntries = new Uint32Array(KEYS_PER_TEXT * rowCount);
    this.masks = new Int32Array(rowCount);
    this.lastComparedWith = new Int32Array(rowCount).fill(-1);
    this.minInformation = Math.max(MIN_INFORMATION, 1.5 * Math.log(textCount));
  }

  countWords(row: number): void {
    const { words, starts, wordCounts } = this;
    let mask = 0;
    for (let i = starts[row]; i < starts[row + 1]; i++) {
      wordCounts[words[i] & (wordCounts.length - 1)]++;
      mask |= 1 << (words[i] >>> 27);
    }
    this.masks[row] = mask;
    this.wordTotal += starts[row + 1] - starts[row];
  }

  /** Compares `row` with the rows inserted before it, and inserts it. */
  insert(row: number, link: (row: number, other: number) => void): void {
    const { keyWords, buckets, nextEntries, lastComparedWith } = this;
    const keyWordCount = this.selectKeyWords(row);
    lastComparedWith[row] = row;
    let ownEntry = KEYS_PER_TEXT * row;
    for (let a = 0; a < keyWordCount; a++) {
      for (let b = a + 1; b < keyWordCount; b++) {
        const bucket = mix(mix(7, keyWords[a]), keyWords[b]) & (buckets.length - 1);
        let entry = buckets[bucket];
        nextEntries[ownEntry] = entry;
        buckets[bucket] = ++ownEntry;
        for (let tried = 0; entry !== 0 && tried < MAX_CANDIDATES; tried++, entry = nextEntries[entry - 1]) {
          const other = Math.floor((entry - 1) / KEYS_PER_TEXT);
          if (!this.passesBloomFilter(row, other) || lastComparedWith[other] === row) continue;
          lastComparedWith[other] = row;
          if (this.areNearDuplicates(row, other)) link(row, other);
        }
      }
    }
  }

  private getWordCount(word: number): number {
    return this.wordCounts[word & (this.wordCounts.length - 1)];
  }

  /** Writes the row's rarest distinct words to `keyWords`, in order. A word that occurs once can match no other text. */
  private selectKeyWords(row: number): number {
    const { words, starts, keyWords } = this;
    let size = 0;
    for (let i = starts[row]; i < starts[row + 1]; i++) {
      const word = words[i];
      const count = this.getWordCount(word);
      if (count === 1) continue;
      let index = size;
      while (index > 0 && (this.getWordCount(keyWords[index - 1]) - count || keyWords[index - 1] - word) > 0) index--;
      if (index === KEY_WORD_COUNT || (index > 0 && keyWords[index - 1] === word)) continue;
      if (size < KEY_WORD_COUNT) size++;
      for (let moved = size - 1; moved > index; moved--) keyWords[moved] = keyWords[moved - 1];
      keyWords[index] = word;
    }
    return size;
  }

  /** False if more words differ than `areNearDuplicates` allows at any length of `other`. */
  private passesBloomFilter(row: number, other: number): boolean {
    const { starts, masks } = this;
    const maxEdits = (starts[row + 1] - starts[row]) / WORDS_PER_EDIT;
    return countBits(masks[row] & ~masks[other]) <= maxEdits;
  }

  private areNearDuplicates(row: number, other: number): boolean {
    const { starts } = this;
    const length = Math.max(starts[row + 1] - starts[row], starts[other + 1] - starts[other]);
    return (
      this.measureCommonSubsequence(row, other) >= length - Math.floor(length / WORDS_PER_EDIT) &&
      this.measureSharedInformation(row, other) >= this.minInformation
    );
  }

  /** The length of the longest common subsequence of the two rows' words. */
  private measureCommonSubsequence(row: number, other: number): number {
    const { words, starts, lengths } = this;
    const otherStart = starts[other];
    const otherLength = starts[other + 1] - otherStart;
    lengths.fill(0);
    for (let i = starts[row]; i < starts[row + 1]; i++) {
      for (let j = 0, diagonal = 0; j < otherLength; j++) {
        const above = lengths[j + 1];
        lengths[j + 1] = words[i] === words[otherStart + j] ? diagonal + 1 : Math.max(above, lengths[j]);
        diagonal = above;
      }
    }
    return lengths[otherLength];
  }

  /** The self-information of the words that both rows have, under a unigram model of the corpus. */
  private measureSharedInformation(row: number, other: number): number {
    const { words, starts } = this;
    let information = 0;
    for (let i = starts[row]; i < starts[row + 1]; i++) {
      let j = starts[other];
      while (j < starts[other + 1] && words[j] !== words[i]) j++;
      if (j < starts[other + 1]) information += Math.log(this.wordTotal / this.getWordCount(words[i]));
    }
    return information;
  }
}

/**
 * Calls `link` for pairs of short texts that differ by a few replaced, inserted or deleted words, each of which can break
 * most of their trigrams. Candidates come from prefix filtering on rare words (Chaudhuri et al. 2006).
 */
export function* findWordEdits(
  { words, starts }: Fingerprints,
  rows: number[],
  link: (row: number, other: number) => void,
): Steps<void> {
  const index = new WordEditIndex(words, starts, rows.length);
  for (let i = 0; i < rows.length; i++) {
    if (i % ROWS_A_STEP === 0) yield;
    index.countWords(rows[i]);
  }
  for (let i = 0; i < rows.length; i++) {
    if (i % ROWS_A_STEP === 0) yield;
    const length = starts[rows[i] + 1] - starts[rows[i]];
    if (length >= MIN_WORDS && length <= MAX_WORDS) index.insert(rows[i], link);
  }
}
