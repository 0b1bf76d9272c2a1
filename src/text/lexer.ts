import { APOSTROPHE, CHARACTER, EMOJI, EMOTICON, HASHTAG, LETTER, LINK, MENTION, NUMBER, WORD_PART } from "./patterns";
import type { TextSettings } from "./settings";

/** In the order in which they are tried. An ending is the second half of a contraction. */
const KINDS = ["url", "mention", "emoji", "ending", "word", "character", "number", "punctuation"] as const;
export type Kind = (typeof KINDS)[number];

/** Most distinct chunks. Under any settings this is one word, and perhaps one punctuation mark. */
const PLAIN_WORD = /^[A-Za-z][a-z]{0,63}[.,!?]?$/;

/** By source. Compiling one takes tens of milliseconds, and the settings give only four. */
const compiledPatterns = new Map<string, RegExp>();

/** A token before cleaning. */
export interface Lexeme {
  kind: Kind;
  text: string;
  start: number;
}

function wordPatterns({ splitHashtags, expandContractions }: TextSettings): { word: string; ending: string } {
  // Capitals split every word, not only hashtags: what is left of a hashtag must split as it did before.
  const part = splitHashtags ? String.raw`(?:(?!(?=\p{Lu})(?<=${LETTER}\p{Ll}))${WORD_PART})` : WORD_PART;
  const ending = `${APOSTROPHE}(?:[sdmtSDMT]|ll|re|ve|LL|RE|VE)(?!${part})`;
  const not = `[nN]${APOSTROPHE}[tT](?!${part})`;
  const hashtag = splitHashtags ? "" : `${HASHTAG}|`;
  if (!expandContractions) return { ending, word: `${hashtag}${LETTER}${part}{0,63}(?:${ending})?` };
  return {
    ending: `${not}|${ending}`,
    word: `${hashtag}[cC][aA](?=${not})[nN]|${LETTER}(?:(?!${not})${part}){0,63}`,
  };
}

function splitPlainWord(text: string): Lexeme[] {
  const last = text.length - 1;
  if (text[last] >= "A") return [{ kind: "word", text, start: 0 }];
  return [
    { kind: "word", text: text.slice(0, last), start: 0 },
    { kind: "punctuation", text: text[last], start: last },
  ];
}

/** Cuts text into lexemes. Only spaces, invisible characters and stray marks belong to none. */
export function createLexer(settings: TextSettings): (text: string) => Lexeme[] {
  const patterns: Record<Kind, string> = {
    url: LINK,
    mention: MENTION,
    emoji: `${EMOJI}|${EMOTICON}`,
    ...wordPatterns(settings),
    character: CHARACTER,
    number: NUMBER,
    punctuation: String.raw`\.{2,64}|[^\s\p{Cf}\p{M}\p{Cs}\0-\x1f]`,
  };
  const source = KINDS.map((kind) => `(${patterns[kind]})`).join("|");
  const pattern = compiledPatterns.get(source) ?? new RegExp(source, "gu");
  compiledPatterns.set(source, pattern);
  return (text) => {
    if (PLAIN_WORD.test(text)) return splitPlainWord(text);
    const lexemes: Lexeme[] = [];
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      lexemes.push({ kind: KINDS[match.indexOf(match[0], 1) - 1], text: match[0], start: match.index });
    }
    return lexemes;
  };
}
