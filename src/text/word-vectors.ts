import { indexTerms } from "./vocabulary";

export interface WordVectors {
  width: number;
  get(word: string): Float32Array | undefined;
}

// The file, little-endian: uint32 count, uint32 width, float32 scales[count], int8 levels[count][width],
// then the words in UTF-8, one a line. A vector is its levels times its scale.
const HEADER_BYTES = 8;

export function packWordVectors(words: string[], vectors: number[][]): Uint8Array {
  const width = vectors[0].length;
  const levelsAt = HEADER_BYTES + 4 * words.length;
  const wordsAt = levelsAt + words.length * width;
  const lines = new TextEncoder().encode(words.join("\n"));
  const bytes = new Uint8Array(wordsAt + lines.length);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, words.length, true);
  view.setUint32(4, width, true);
  vectors.forEach((vector, row) => {
    const scale = Math.max(...vector.map(Math.abs)) / 127;
    view.setFloat32(HEADER_BYTES + 4 * row, scale, true);
    for (let i = 0; i < width; i++) view.setInt8(levelsAt + row * width + i, Math.round(vector[i] / scale));
  });
  bytes.set(lines, wordsAt);
  return bytes;
}

/** Vectors stay packed until they are asked for. */
export function parseWordVectors(bytes: Uint8Array): WordVectors {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = view.getUint32(0, true);
  const width = view.getUint32(4, true);
  const levelsAt = HEADER_BYTES + 4 * count;
  const words = new TextDecoder().decode(bytes.subarray(levelsAt + count * width)).split("\n");
  if (words.length !== count) throw new Error("The word vectors (glove.bin) are damaged or incomplete.");
  const rows = indexTerms(words);
  return {
    width,
    get(word) {
      const row = rows.get(word);
      if (row === undefined) return undefined;
      const scale = view.getFloat32(HEADER_BYTES + 4 * row, true);
      const vector = new Float32Array(width);
      for (let i = 0; i < width; i++) vector[i] = scale * view.getInt8(levelsAt + row * width + i);
      return vector;
    },
  };
}
