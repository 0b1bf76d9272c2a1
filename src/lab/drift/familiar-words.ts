import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { Fingerprints } from "../../data/fingerprints";

const MOST_WORDS = 2000;
/** A word in fewer texts than this is not familiar, which also keeps a single row's words out. */
const LEAST_TEXTS = 3;
const BITS = 1 << 14;
export const FAMILIAR_WORDS_LENGTH = BITS / 4;

/** Counts the texts that hold each word. */
export class DocumentFrequencies {
  private readonly entries = new Map<number, { count: number; lastText: number }>();
  private textCount = 0;

  add({ words, starts }: Fingerprints, row: number): void {
    const text = this.textCount++;
    for (let offset = starts[row]; offset < starts[row + 1]; offset++) {
      const entry = this.entries.get(words[offset]);
      if (!entry) {
        this.entries.set(words[offset], { count: 1, lastText: text });
      } else if (entry.lastText !== text) {
        entry.count++;
        entry.lastText = text;
      }
    }
  }

  /** In order of first occurrence, and only the words in enough texts to be familiar. */
  getCounts(): Map<number, number> {
    const counts = new Map<number, number>();
    for (const [word, { count }] of this.entries) if (count >= LEAST_TEXTS) counts.set(word, count);
    return counts;
  }
}

/** The training texts' commonest words, as one bit a hash, in hexadecimal. It does not depend on the model. */
export function familiarWords(textsByWord: Map<number, number>): string {
  const common = [...textsByWord].filter(([, texts]) => texts >= LEAST_TEXTS).sort((a, b) => b[1] - a[1]);
  const bits = new Uint8Array(BITS / 8);
  for (const [word] of common.slice(0, MOST_WORDS)) bits[(word & (BITS - 1)) >> 3] |= 1 << (word & 7);
  return bytesToHex(bits);
}

export function wordsOf({ words, starts }: Fingerprints, row: number): Int32Array {
  return words.subarray(starts[row], starts[row + 1]);
}

/** Gives the share of a text's words that are not familiar. */
export function unfamiliarShare(familiar: string): (words: Int32Array) => number {
  const bits = hexToBytes(familiar);
  return (words) => {
    let known = 0;
    for (const word of words) known += (bits[(word & (BITS - 1)) >> 3] >> (word & 7)) & 1;
    return 1 - known / words.length;
  };
}
