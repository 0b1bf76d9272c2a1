import { detach } from "./memo";
import type { Token } from "./token";

const MAX_CHUNKS = 100_000;
const MAX_CHUNK_LENGTH = 32;
/** A power of two, over twice `MAX_CHUNKS`. */
const SLOT_COUNT = 2 ** 18;
const SPACE = 32;

/** Numbers for each token: its index in `words`, its start and its end. */
export const TOKEN_STRIDE = 3;

/** A text's tokens, valid until the next scan. */
export interface ScannedText {
  count: number;
  /** [count, TOKEN_STRIDE]. */
  tokens: Int32Array;
  /** Grows from scan to scan. When the cache is cleared it is replaced by a new array, with new indices. */
  words: string[];
}

export function ensureCapacity(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const larger = new Int32Array(2 * length);
  larger.set(array);
  return larger;
}

/**
 * Equals `text.slice(start, end)`. A slice of a text with one emoji keeps two bytes a character, whereas this copy has
 * one where it can, for which engines have much faster case conversion.
 */
function copyCodeUnits(text: string, start: number, end: number): string {
  const codes: number[] = [];
  for (let index = start; index < end; index++) codes.push(text.charCodeAt(index));
  return String.fromCharCode(...codes);
}

/**
 * Splits texts at spaces, and tokenises each distinct chunk once. The hash table compares characters in place, as a
 * `Map` would need a new string for every chunk. It is cleared when full, so memory stays flat.
 */
export class ChunkCache {
  /** Open addressing. A slot holds the offset of a record, or 0. */
  private readonly slots = new Int32Array(SLOT_COUNT);
  /** A record is the chunk's length, its code units, its token count, and its tokens. */
  private records: Int32Array = new Int32Array(1024);
  private recordsEnd = 1;
  private chunkCount = 0;
  private readonly wordIndices = new Map<string, number>();
  private readonly scanned: ScannedText = { count: 0, tokens: new Int32Array(256), words: [] };

  constructor(private readonly tokenizeChunk: (chunk: string) => Token[]) {}

  scan(text: string): ScannedText {
    const { scanned } = this;
    if (Math.max(this.chunkCount, scanned.words.length) >= MAX_CHUNKS) this.clear();
    let size = 0;
    const { length } = text;
    for (let start = 0, end = 0; start < length; start = ++end) {
      let hash = 0;
      for (; end < length; end++) {
        const code = text.charCodeAt(end);
        if (code <= SPACE) break;
        hash = Math.imul(hash ^ code, 0x9e3779b1);
      }
      if (end === start) continue;
      let offset = this.findTokens(text, start, end, hash);
      const { records } = this;
      const nextSize = size + TOKEN_STRIDE * records[offset++];
      if (nextSize > scanned.tokens.length) scanned.tokens = ensureCapacity(scanned.tokens, nextSize);
      for (const { tokens } = scanned; size < nextSize; size += TOKEN_STRIDE, offset += TOKEN_STRIDE) {
        tokens[size] = records[offset];
        tokens[size + 1] = start + records[offset + 1];
        tokens[size + 2] = start + records[offset + 2];
      }
    }
    scanned.count = size / TOKEN_STRIDE;
    return scanned;
  }

  /** Returns the offset in `records` of the chunk's token count. */
  private findTokens(text: string, start: number, end: number, hash: number): number {
    const { slots, records } = this;
    const length = end - start;
    if (length > MAX_CHUNK_LENGTH) return this.writeRecord(text.slice(start, end));
    let slot = hash >>> Math.clz32(SLOT_COUNT - 1);
    for (let record = slots[slot]; record !== 0; record = slots[slot]) {
      if (records[record] === length) {
        let index = 0;
        while (index < length && records[record + 1 + index] === text.charCodeAt(start + index)) index++;
        if (index === length) return record + 1 + length;
      }
      slot = (slot + 1) & (SLOT_COUNT - 1);
    }
    const offset = this.writeRecord(copyCodeUnits(text, start, end));
    if (this.chunkCount < MAX_CHUNKS) {
      this.chunkCount++;
      slots[slot] = this.recordsEnd;
      this.recordsEnd = offset + 1 + TOKEN_STRIDE * this.records[offset];
    }
    return offset;
  }

  /** Writes at `recordsEnd`, where the next record overwrites it unless the caller advances that. */
  private writeRecord(chunk: string): number {
    const tokens = this.tokenizeChunk(chunk);
    const countOffset = this.recordsEnd + 1 + chunk.length;
    this.records = ensureCapacity(this.records, countOffset + 1 + TOKEN_STRIDE * tokens.length);
    const { records } = this;
    let offset = this.recordsEnd;
    records[offset++] = chunk.length;
    for (let index = 0; index < chunk.length; index++) records[offset++] = chunk.charCodeAt(index);
    records[offset++] = tokens.length;
    for (const { text, start, end } of tokens) {
      records[offset++] = this.getWordIndex(text);
      records[offset++] = start;
      records[offset++] = end;
    }
    return countOffset;
  }

  private getWordIndex(word: string): number {
    let index = this.wordIndices.get(word);
    if (index === undefined) {
      const copy = detach(word);
      index = this.scanned.words.push(copy) - 1;
      this.wordIndices.set(copy, index);
    }
    return index;
  }

  private clear(): void {
    this.slots.fill(0);
    this.recordsEnd = 1;
    this.chunkCount = 0;
    this.wordIndices.clear();
    this.scanned.words = [];
  }
}
