import { PairTable } from "../../text/pair-table";
import { sublinearTf } from "../../text/tfidf";
import { indexTerms } from "../../text/vocabulary";
import type { Features } from "./features";
import { characterGrams } from "./grams";

/** The columns that a word touches wherever it stands. */
export interface WordColumns {
  /** -1 for an unknown word, and past the words' columns for a partner. */
  word: number;
  grams: number[];
}

/** One sparse row: the entries from `start` up to `end`. */
export interface Row {
  start: number;
  end: number;
  squaredLength: number;
  columns: Int32Array;
  values: Float32Array;
}

const TF_OF_COUNT = Float64Array.from({ length: 256 }, (_, count) => sublinearTf(count));

/** Makes TF-IDF rows whose word part and character part each have length 1. */
export class Vectorizer {
  private readonly words: Map<string, number>;
  private readonly grams: Map<string, number>;
  private readonly pairs: PairTable;
  private readonly pairsAt: number;
  private readonly gramsAt: number;
  private readonly idf: Float32Array;
  /** All zero between calls. */
  private readonly counts: Int32Array;
  private readonly row: Row;

  constructor({ words, partners, pairs, grams, idf }: Features) {
    this.words = indexTerms(words.concat(partners));
    this.grams = indexTerms(grams);
    this.pairs = new PairTable(pairs.length / 2);
    for (let i = 0; i < pairs.length; i += 2) this.pairs.add(pairs[i] | 0, pairs[i + 1] | 0);
    this.pairsAt = words.length;
    this.gramsAt = words.length + pairs.length / 2;
    this.idf = idf;
    this.counts = new Int32Array(idf.length);
    this.row = {
      start: 0,
      end: 0,
      squaredLength: 0,
      columns: new Int32Array(idf.length + 1),
      values: new Float32Array(idf.length),
    };
  }

  /** This is the slow part, so callers do it once for each distinct word. */
  columnsOf(word: string): WordColumns {
    const grams: number[] = [];
    for (const gram of this.grams.size > 0 ? characterGrams(word) : []) {
      const number = this.grams.get(gram);
      if (number !== undefined) grams.push(this.gramsAt + number);
    }
    return { word: this.words.get(word) ?? -1, grams: grams.slice() };
  }

  /** The next call overwrites the row. */
  vectorize(text: readonly WordColumns[]): Row {
    const { counts, row } = this;
    const { columns } = row;
    let size = 0;
    let previous = -1;
    for (const { word } of text) {
      if (word >= 0 && word < this.pairsAt && counts[word]++ === 0) columns[size++] = word;
      const pair = word >= 0 && previous >= 0 ? this.pairs.find(previous, word) : -1;
      if (pair >= 0 && counts[this.pairsAt + pair]++ === 0) columns[size++] = this.pairsAt + pair;
      previous = word;
    }
    const wordPart = size;
    for (const { grams } of text) {
      for (let i = 0; i < grams.length; i++) {
        // Whether a gram is new cannot be predicted, so it is written either way and kept by arithmetic.
        const gram = grams[i];
        columns[size] = gram;
        size += (counts[gram]++ - 1) >>> 31;
      }
    }
    this.weigh(0, wordPart);
    this.weigh(wordPart, size);
    row.end = size;
    row.squaredLength = Number(wordPart > 0) + Number(size > wordPart);
    return row;
  }

  private weigh(start: number, end: number): void {
    const { counts, idf } = this;
    const { columns, values } = this.row;
    let squares = 0;
    for (let i = start; i < end; i++) {
      const column = columns[i];
      const count = counts[column];
      const value = (count < TF_OF_COUNT.length ? TF_OF_COUNT[count] : sublinearTf(count)) * idf[column];
      counts[column] = 0;
      values[i] = value;
      squares += value * value;
    }
    const scale = 1 / Math.sqrt(squares);
    for (let i = start; i < end; i++) values[i] *= scale;
  }
}
