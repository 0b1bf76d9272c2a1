import type { SparseRows } from "./sparse-rows";
import { indexTerms, TermCounter } from "./vocabulary";

export interface Tfidf {
  terms: string[];
  idf: Float32Array;
}

/** As if one more document held every term, like scikit-learn's `smooth_idf`. */
export function smoothIdf(documents: number, documentsWithTerm: number): number {
  return Math.log((1 + documents) / (1 + documentsWithTerm)) + 1;
}

export function sublinearTf(count: number): number {
  return count === 1 ? 1 : 1 + Math.log(count);
}

export class TfidfFitter {
  private readonly documentsWith = new TermCounter();
  private documents = 0;

  /** `group` is as for `TermCounter.add`. */
  add(terms: readonly string[], group?: number): void {
    this.documentsWith.add(new Set(terms), group);
    this.documents++;
  }

  /** Keeps the terms that are in most documents. */
  fit(limit: number): Tfidf {
    const terms = this.documentsWith.commonest(limit);
    return {
      terms,
      idf: Float32Array.from(terms, (term) => smoothIdf(this.documents, this.documentsWith.count(term))),
    };
  }
}

/** Rows have length 1, or no entry if the document has no known term. Columns are in order of first use. */
export function createVectorizer({ terms, idf }: Tfidf): (documents: readonly (readonly string[])[]) => SparseRows {
  const index = indexTerms(terms);
  const counts = new Int32Array(terms.length);
  return (documents) => {
    const room = documents.reduce((sum, document) => sum + Math.min(document.length, terms.length), 0);
    const offsets = new Int32Array(documents.length + 1);
    const columns = new Int32Array(room);
    const values = new Float32Array(room);
    let end = 0;
    documents.forEach((document, row) => {
      for (const term of document) {
        const column = index.get(term);
        if (column !== undefined && counts[column]++ === 0) columns[end++] = column;
      }
      let squares = 0;
      for (let i = offsets[row]; i < end; i++) {
        values[i] = sublinearTf(counts[columns[i]]) * idf[columns[i]];
        squares += values[i] ** 2;
        counts[columns[i]] = 0;
      }
      for (let i = offsets[row]; i < end; i++) values[i] /= Math.sqrt(squares);
      offsets[row + 1] = end;
    });
    return { offsets, columns: columns.subarray(0, end), values: values.subarray(0, end) };
  };
}
