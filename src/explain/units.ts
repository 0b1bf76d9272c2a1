import type { Token } from "../text/token";

/** What LIME removes and weighs: all occurrences of a word at once, or in a very long text a run of words. */
export type UnitKind = "word" | "passage";

export interface Units {
  kind: UnitKind;
  count: number;
  /** The model's tokens, each with the unit that it belongs to. */
  tokens: (Token & { unit: number })[];
}

/** The distinct words, or, where there are more than `limit` of them, `limit` passages of equal length. */
export function findUnits(tokens: Token[], limit: number): Units {
  const words = new Map<string, number>();
  const byWord = tokens.map((token) => {
    const unit = words.get(token.text) ?? words.size;
    words.set(token.text, unit);
    return { ...token, unit };
  });
  if (words.size <= limit) return { kind: "word", count: words.size, tokens: byWord };
  const byPassage = tokens.map((token, i) => ({ ...token, unit: Math.floor((i * limit) / tokens.length) }));
  return { kind: "passage", count: limit, tokens: byPassage };
}
