import { paced } from "../text/paced";
import { textSettings } from "../text/settings";
import type { SparseRows } from "../text/sparse-rows";
import { createVectorizer, smoothIdf, sublinearTf, TfidfFitter } from "../text/tfidf";
import { createTokenizer } from "../text/tokenize";
import { indexTerms, TermCounter } from "../text/vocabulary";
import type { Span } from "./removal";

const MOST_WORDS = 200_000;
const BLOCK_TEXTS = 256;

export interface Neighbour {
  /** Its place among the indexed texts. */
  index: number;
  /** The cosine between the two texts' TF-IDF rows: 1 for the same words, 0 for none in common. */
  similarity: number;
  /** Where it has the words that the two share. */
  shared: Span[];
}

/** The most similar first. A text with no word in common is never among them. */
export type NeighbourSearch = (text: string, count: number) => Neighbour[];

/** Similarity is by wording, with rare words counting most. It is the same whichever model was trained on the texts. */
export async function indexTexts(texts: string[], breathe: () => Promise<void>): Promise<NeighbourSearch> {
  const tokenizer = createTokenizer(textSettings.parse({}));
  const fitter = new TfidfFitter();
  await paced(texts.length, breathe, (row) => {
    fitter.add(tokenizer.words(texts[row]));
    return texts[row].length;
  });
  const tfidf = fitter.fit(MOST_WORDS);
  const vectorize = createVectorizer(tfidf);
  const blocks: SparseRows[] = [];
  for (let first = 0; first < texts.length; first += BLOCK_TEXTS) {
    blocks.push(vectorize(texts.slice(first, first + BLOCK_TEXTS).map((text) => tokenizer.words(text))));
    await breathe();
  }
  const columnOf = indexTerms(tfidf.terms);

  /** A word that no indexed text has still counts towards the length, or one shared word could pass for a match. */
  function queryOf(words: string[]): Float32Array {
    const counter = new TermCounter();
    counter.add(words);
    const query = new Float32Array(tfidf.terms.length);
    let squares = 0;
    for (const word of new Set(words)) {
      const column = columnOf.get(word);
      const idf = column === undefined ? smoothIdf(texts.length, 0) : tfidf.idf[column];
      const value = sublinearTf(counter.count(word)) * idf;
      if (column !== undefined) query[column] = value;
      squares += value ** 2;
    }
    return query.map((value) => value && value / Math.sqrt(squares));
  }

  return (text, count) => {
    const query = queryOf(tokenizer.words(text));
    const best: Omit<Neighbour, "shared">[] = [];
    blocks.forEach(({ offsets, columns, values }, block) => {
      for (let row = 0; row + 1 < offsets.length; row++) {
        let similarity = 0;
        for (let i = offsets[row]; i < offsets[row + 1]; i++) similarity += values[i] * query[columns[i]];
        if (similarity <= (best[count - 1]?.similarity ?? 0)) continue;
        best.push({ index: block * BLOCK_TEXTS + row, similarity });
        best.sort((a, b) => b.similarity - a.similarity).splice(count);
      }
    });
    // As typed, since all mentions count as one word, and so do all links.
    const asked = new Set(tokenizer.tokens(text).map((span) => typedIn(text, span)));
    return best.map((found) => ({
      ...found,
      shared: tokenizer
        .tokens(texts[found.index])
        .filter((span) => asked.has(typedIn(texts[found.index], span)))
        .map(({ start, end }) => ({ start, end })),
    }));
  };
}

function typedIn(text: string, { start, end }: Span): string {
  return text.slice(start, end).toLowerCase();
}
