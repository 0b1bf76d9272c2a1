import { InputError } from "../../data/input-error";
import type { WordVectors } from "../../text/word-vectors";
import { WIDEST } from "./settings";

/** Far more than a word and `WIDEST` numbers take. */
const LONGEST_LINE = 100_000;
const SLICE_BYTES = 2 ** 20;
/** A count of words and a width. Files are often cut down without changing it, so neither is believed. */
const HEADER = /^\d+[ \t]+\d+\s*$/;
const SEPARATOR = /[ \t]+/;

function notVectors(): InputError {
  return new InputError(
    "The vector file is not text with a word and its numbers on each line: unpack it, or save it as .txt or .vec.",
  );
}

async function* linesOf(file: Blob): AsyncIterable<string[]> {
  const decoder = new TextDecoder();
  let rest = "";
  for (let from = 0; from < file.size; from += SLICE_BYTES) {
    const bytes = await file.slice(from, from + SLICE_BYTES).arrayBuffer();
    const lines = (rest + decoder.decode(bytes, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    if (rest.length > LONGEST_LINE) throw notVectors();
    yield lines;
  }
  yield [rest];
}

function numbersOf(line: string): Float32Array {
  return Float32Array.from(line.trimEnd().split(SEPARATOR).slice(1), Number);
}

function widthOf(line: string): number {
  const numbers = numbersOf(line);
  if (numbers.length === 0 || numbers.some(Number.isNaN)) throw notVectors();
  if (numbers.length <= WIDEST) return numbers.length;
  throw new InputError(`The vector file has ${numbers.length} numbers a word: use vectors at most ${WIDEST} wide.`);
}

/**
 * Streams a file in the text format of GloVe, Word2Vec or fastText, and keeps only the vocabulary's vectors. A word
 * that the file lacks takes the first vector that it has for that word in any case.
 */
export async function readVectorFile(
  file: Blob,
  vocabulary: string[],
  breathe: () => Promise<void>,
): Promise<WordVectors> {
  const wanted = new Set(vocabulary.map((word) => word.toLowerCase()));
  const exact = new Map<string, Float32Array>();
  const caseless = new Map<string, Float32Array>();
  let width = 0;
  let lineNumber = 0;
  for await (const lines of linesOf(file)) {
    for (const line of lines) {
      lineNumber++;
      if (width === 0 && (line.trim() === "" || HEADER.test(line))) continue;
      width ||= widthOf(line);
      const [word] = line.split(SEPARATOR, 1);
      const lower = word.toLowerCase();
      if (!wanted.has(lower) || exact.has(word)) continue;
      const vector = numbersOf(line);
      // GloVe's largest file has entries with spaces in them, such as “. . .”, which no token can be.
      if (vector.length > width && Number.isNaN(vector[0])) continue;
      if (vector.length !== width || !vector.every(Number.isFinite)) {
        throw new InputError(
          `Line ${lineNumber} of the vector file does not have ${width} numbers like the first: mend or remove it.`,
        );
      }
      // A slice of a string can keep the whole chunk alive, so the key is a copy.
      const key = structuredClone(word);
      exact.set(key, vector);
      if (!caseless.has(lower)) caseless.set(key.toLowerCase(), vector);
    }
    await breathe();
  }
  if (width === 0) throw new InputError("The vector file holds no vectors: choose another file.");
  if (exact.size === 0) {
    throw new InputError("The vector file has none of the training texts' words: choose vectors for their language.");
  }
  return { width, get: (word) => exact.get(word) ?? caseless.get(word.toLowerCase()) };
}
