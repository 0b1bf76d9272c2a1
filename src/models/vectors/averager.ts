import type { VectorTable } from "./settings";

export function hasVector({ width, table }: VectorTable, row: number): boolean {
  return table.subarray(row * width, (row + 1) * width).some((value) => value !== 0);
}

export interface Averager {
  knows(word: string): boolean;
  /** Writes the mean vector of the words that have one into `mean`, which starts at zero. */
  average(words: readonly string[], mean: Float32Array): void;
}

export function createAverager(vocabulary: string[], vectors: VectorTable): Averager {
  const { width, table } = vectors;
  const starts = new Map<string, number>();
  vocabulary.forEach((word, row) => {
    if (hasVector(vectors, row)) starts.set(word, row * width);
  });
  return {
    knows: (word) => starts.has(word),
    average(words, mean) {
      let count = 0;
      for (const word of words) {
        const start = starts.get(word);
        if (start === undefined) continue;
        for (let i = 0; i < width; i++) mean[i] += table[start + i];
        count++;
      }
      for (let i = 0; i < width; i++) mean[i] /= Math.max(1, count);
    },
  };
}
