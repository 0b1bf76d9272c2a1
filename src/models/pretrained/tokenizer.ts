import { Tokenizer as HubTokenizer } from "@huggingface/tokenizers";
import { measureCoverage } from "../../text/coverage";
import { createLexer, type Lexeme } from "../../text/lexer";
import { memoize } from "../../text/memo";
import { CHARACTER } from "../../text/patterns";
import { textSettings } from "../../text/settings";
import type { Token } from "../../text/token";
import type { Reading } from "../architecture";
import type { Tokenizer } from "./checkpoint";
import { tokenizerSchema } from "./tokenizer-schema";

/**
 * No piece spans the place where a run of spaces starts, so a text can be encoded chunk by chunk. That gives the
 * offsets that the library lacks, lets common chunks be remembered, and leaves a long text's end unread.
 * A chunk that is cut at these bounds has more pieces than an encoder reads.
 */
const CHUNK = /[\s\u0085]{0,2000}(?:[^ ]|(?<=[\s\u0085]) ){1,4000}|[\s\u0085]{1,2000}/gu;
const REMEMBERED_CHUNKS = 50_000;
const LONGEST_REMEMBERED = 32;
/** Only filler, such as blanks, leaves room for more pieces after this many characters. */
const HORIZON = 32_768;
const MARKS = 2;
/** BERT puts spaces around every Chinese character. The library misses these, which take two UTF-16 units. */
const RARE_HAN = /[\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;

/** An English vocabulary can spell kana, with a few hundred pieces in scripts without spaces. To read them takes more. */
const LEAST_UNSPACED_PIECES = 1000;
/** A vocabulary this large serves many languages, and splits even their common words into pieces. */
const MIN_MULTILINGUAL_VOCABULARY = 100_000;
/** A byte-level vocabulary writes their first byte as à, or as ã to é. */
const UNSPACED_PIECE = new RegExp(`^(?:${CHARACTER}|[àã-é])`, "u");
const FOREIGN_LETTER = /^(?![a-z])\p{L}\p{M}*$/iu;

/** The chunk, at `index` in its text, of which only `keptCount` pieces fit within `maxTokens`. */
interface Truncation {
  chunk: string;
  index: number;
  keptCount: number;
}

const chunksOf = (text: string): Iterable<RegExpExecArray> => text.slice(0, HORIZON).matchAll(CHUNK);
const findWords = createLexer(textSettings.parse({ splitHashtags: false, expandContractions: false }));

/** Throws unless `json` is a tokenizer of the BERT family whose ids are all below `vocabulary`. */
export function createTokenizer(json: unknown, vocabulary: number): Tokenizer {
  const spec = tokenizerSchema.parse(json);
  const { vocab } = spec.model;
  const inRange = (id: number): boolean => Number.isInteger(id) && id >= 0 && id < vocabulary;
  if (!(Array.isArray(vocab) ? vocab.length <= vocabulary : Object.values(vocab).every(inRange))) {
    throw new RangeError("The tokenizer has more pieces than the encoder.");
  }
  // A token that was added and never given an embedding is read as plain text.
  spec.added_tokens = spec.added_tokens.filter(({ id }) => inRange(id));
  const hub = new HubTokenizer({ ...spec, decoder: null }, {});
  const marks = hub.encode("").ids;
  if (marks.length !== MARKS || !marks.every(inRange))
    throw new RangeError("The tokenizer has no start and end marks.");
  const unknown = hub.model?.unk_token_id;

  const onlySpells =
    spec.model.type !== "Unigram" &&
    Object.keys(vocab).filter((piece) => UNSPACED_PIECE.test(piece)).length < LEAST_UNSPACED_PIECES;
  const spacesHan = spec.normalizer?.type === "BertNormalizer" && spec.normalizer.handle_chinese_chars;
  const split = (chunk: string): number[] =>
    hub.encode(spacesHan ? chunk.replace(RARE_HAN, " $& ") : chunk, { add_special_tokens: false }).ids.filter(inRange);
  const remembered = memoize(REMEMBERED_CHUNKS, split);
  const piecesOf = (chunk: string): number[] => (chunk.length > LONGEST_REMEMBERED ? split(chunk) : remembered(chunk));

  function scanPieces(text: string, maxTokens: number): { ids: Int32Array; truncation?: Truncation } {
    const ids = [marks[0]];
    let truncation: Truncation | undefined;
    for (const { 0: chunk, index } of chunksOf(text)) {
      const pieces = piecesOf(chunk);
      const keptCount = Math.min(pieces.length, maxTokens - 1 - ids.length);
      for (let i = 0; i < keptCount; i++) ids.push(pieces[i]);
      if (keptCount === pieces.length) continue;
      truncation = { chunk, index, keptCount };
      break;
    }
    ids.push(marks[1]);
    return { ids: Int32Array.from(ids), truncation };
  }

  /** An encoder can spell out a word of a script that it never learnt, letter by letter or byte by byte. */
  function knows({ kind, text }: Lexeme): boolean {
    const pieces = piecesOf(` ${text}`);
    if (pieces.length === 0 || pieces.some((id) => id === unknown)) return false;
    // The space may be a piece of its own.
    if (kind === "character") return !onlySpells && (piecesOf(text).length === 1 || spec.model.type === "Unigram");
    return kind !== "word" || pieces.length <= Math.ceil(text.length / 2);
  }

  function isInVocabulary(word: Lexeme): boolean {
    if (word.kind !== "word" || vocabulary >= MIN_MULTILINGUAL_VOCABULARY) return knows(word);
    // Every tokenizer splits a contraction, so only its stem counts.
    const pieces = piecesOf(` ${word.text.replace(/['’].*/, "")}`);
    return pieces.length === 1 && pieces[0] !== unknown;
  }

  /** Where the first of a chunk's words starts that lies wholly beyond `room` pieces. */
  function firstUnread(chunk: string, room: number): number {
    const starts = [...findWords(chunk).map(({ start }) => start), chunk.length];
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (piecesOf(chunk.slice(0, starts[middle]).trimEnd()).length >= room) high = middle;
      else low = middle + 1;
    }
    return starts[low];
  }

  function unreadStart(text: string, truncation?: Truncation): number | null {
    if (!truncation) return text.length > HORIZON ? HORIZON : null;
    const from = truncation.index + firstUnread(truncation.chunk, truncation.keptCount);
    const gap = text.slice(from).search(/\S/);
    return gap < 0 ? null : from + gap;
  }

  function encodeAndRead(text: string, maxTokens: number): { input: Int32Array; reading: Reading } {
    const { ids, truncation } = scanPieces(text, maxTokens);
    const unreadFrom = unreadStart(text, truncation);
    const words = findWords(text.slice(0, unreadFrom ?? undefined));
    const tokens = words.map(
      ({ text, start }): Token => ({ text: text.toLowerCase(), start, end: start + text.length }),
    );
    const known = words.map(knows);
    // English vocabularies hold stray letters of many scripts, so a lone letter counts only among known neighbours.
    const counts = (word: Lexeme, i: number): boolean =>
      known[i] && !(FOREIGN_LETTER.test(word.text) && (known[i - 1] === false || known[i + 1] === false));
    const plainWords = words.filter(({ kind }) => kind === "word" || kind === "character");
    const coverage = measureCoverage(plainWords, isInVocabulary);
    return { input: ids, reading: { tokens, known: words.filter(counts).length, coverage, unreadFrom } };
  }

  return {
    get json(): string {
      return JSON.stringify(spec);
    },
    encode: (text, maxTokens) => scanPieces(text, maxTokens).ids,
    read: (text, maxTokens) => encodeAndRead(text, maxTokens).reading,
    encodeAndRead,
  };
}
