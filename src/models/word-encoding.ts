import { measureCoverage } from "../text/coverage";
import type { TextSettings } from "../text/settings";
import type { Token } from "../text/token";
import { createTokenizer } from "../text/tokenize";
import type { Reading, Scorer } from "./architecture";

export interface TokenizedText {
  text: string;
  words: string[];
}

export function readTokens(tokens: Token[], isKnown: (word: string) => boolean, isInVocabulary = isKnown): Reading {
  return {
    tokens,
    known: tokens.filter(({ text }) => isKnown(text)).length,
    coverage: measureCoverage(tokens, ({ text }) => isInVocabulary(text)),
    unreadFrom: null,
  };
}

/** The text pipeline of a scorer that reads the lab's own tokens. `read` gives at most `maxTokens` of them. */
export function createWordEncoding(
  settings: TextSettings,
  read: (text: string) => Reading,
  maxTokens = Number.POSITIVE_INFINITY,
): Pick<Scorer<TokenizedText>, "encode" | "read" | "encodeAndRead" | "countTokens"> {
  const tokenizer = createTokenizer(settings);
  return {
    encode: (text) => ({ text, words: tokenizer.words(text) }),
    read,
    encodeAndRead(text) {
      const reading = read(text);
      return { input: { text, words: reading.tokens.map((token) => token.text) }, reading };
    },
    countTokens: ({ words }) => Math.min(words.length, maxTokens),
  };
}
