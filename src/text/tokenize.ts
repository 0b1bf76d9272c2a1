import { ChunkCache, type ScannedText, TOKEN_STRIDE } from "./chunk-cache";
import { createCleaner } from "./clean";
import { blankLineBreaks, decodeEntities } from "./html";
import { createLexer } from "./lexer";
import type { TextSettings } from "./settings";
import type { Token } from "./token";

/** Tokens never overlap, hold no space, and stay as they are when another token's span is replaced by a space. */
export interface Tokenizer {
  tokens(text: string): Token[];
  /** The texts of the same tokens, faster. */
  words(text: string): string[];
  /** The same tokens as numbers, fastest. */
  scan(text: string): ScannedText;
}

const tokenizers = new WeakMap<TextSettings, Tokenizer>();

/** A run passes one settings object around, so what it worked out in training also serves validation and testing. */
export function createTokenizer(settings: TextSettings): Tokenizer {
  const tokenizer = tokenizers.get(settings) ?? rememberingTokenizer(settings);
  tokenizers.set(settings, tokenizer);
  return tokenizer;
}

/** No token crosses a space, so each distinct chunk between spaces is worked out once. */
function rememberingTokenizer(settings: TextSettings): Tokenizer {
  const lex = createLexer(settings);
  const clean = createCleaner(settings);

  function cut(chunk: string): Token[] {
    const decoded = settings.decodeHtml && chunk.includes("&") ? decodeEntities(chunk) : undefined;
    const tokens: Token[] = [];
    for (const lexeme of lex(decoded?.text ?? chunk)) {
      const text = clean(lexeme);
      if (text === "") continue;
      const { start } = lexeme;
      const end = start + lexeme.text.length;
      tokens.push(decoded ? { text, start: decoded.starts[start], end: decoded.ends[end - 1] } : { text, start, end });
    }
    return tokens;
  }
  const cache = new ChunkCache(cut);
  const scan = (text: string): ScannedText => cache.scan(settings.decodeHtml ? blankLineBreaks(text) : text);
  return { scan, tokens: (text) => listTokens(scan(text)), words: (text) => listWords(scan(text)) };
}

function listTokens({ count, tokens, words }: ScannedText): Token[] {
  const list: Token[] = [];
  for (let offset = 0; offset < count * TOKEN_STRIDE; offset += TOKEN_STRIDE) {
    list.push({ text: words[tokens[offset]], start: tokens[offset + 1], end: tokens[offset + 2] });
  }
  return list;
}

function listWords({ count, tokens, words }: ScannedText): string[] {
  const list: string[] = [];
  for (let index = 0; index < count; index++) list.push(words[tokens[index * TOKEN_STRIDE]]);
  return list;
}
