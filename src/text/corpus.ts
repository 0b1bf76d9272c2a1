import { ensureCapacity, type ScannedText, TOKEN_STRIDE } from "./chunk-cache";
import { paced } from "./paced";
import type { Tokenizer } from "./tokenize";

/** Texts as word numbers: four bytes a token, where their TF-IDF rows would take about 150. */
export interface Corpus {
  words: string[];
  /** Text r is `ids[offsets[r]]` up to `ids[offsets[r + 1]]`, which index `words`. */
  ids: Int32Array;
  offsets: Int32Array;
}

/** A word first seen after this many others is too rare to learn from, and is left out. */
const MAX_WORDS = 400_000;

/** Numbers terms in order of first sight. Gives -1 for a new term once `numbers` holds `capacity`. */
export function intern(numbers: Map<string, number>, term: string, capacity: number): number {
  const known = numbers.get(term);
  if (known !== undefined) return known;
  return numbers.size < capacity ? numbers.set(term, numbers.size).size - 1 : -1;
}

/** Appends scanned texts to a corpus. */
class CorpusBuilder {
  private readonly numbers = new Map<string, number>();
  private ids: Int32Array = new Int32Array(0);
  private scannedWords: string[] = [];
  /** For each of `scannedWords`, its id in the corpus plus one, or 0. This saves a string look-up for each token. */
  private translation: number[] = [];
  tokenCount = 0;

  add({ count, tokens, words }: ScannedText): void {
    if (words !== this.scannedWords) [this.scannedWords, this.translation] = [words, []];
    this.ids = ensureCapacity(this.ids, this.tokenCount + count);
    const { ids, translation } = this;
    while (translation.length < words.length) translation.push(0);
    for (let index = 0; index < count; index++) {
      const word = tokens[index * TOKEN_STRIDE];
      translation[word] ||= intern(this.numbers, words[word], MAX_WORDS) + 1;
      if (translation[word] > 0) ids[this.tokenCount++] = translation[word] - 1;
    }
  }

  build(offsets: Int32Array): Corpus {
    return { words: [...this.numbers.keys()], ids: this.ids.subarray(0, this.tokenCount), offsets };
  }
}

export async function readCorpus(
  texts: string[],
  tokenizer: Pick<Tokenizer, "scan">,
  breathe: () => Promise<void>,
): Promise<Corpus> {
  const builder = new CorpusBuilder();
  const offsets = new Int32Array(texts.length + 1);
  await paced(texts.length, breathe, (row) => {
    builder.add(tokenizer.scan(texts[row]));
    offsets[row + 1] = builder.tokenCount;
    return texts[row].length;
  });
  return builder.build(offsets);
}
