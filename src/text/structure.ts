import { EMOJI, EMOTICON, HASHTAG, LINK, MENTION } from "./patterns";

export const STRUCTURAL_FEATURES: readonly string[] = [
  "Emoji",
  "Hashtags",
  "Exclamation marks",
  "Question marks",
  "Mentions",
  "Links",
  "Repeated-letter runs",
  "Share of upper-case words",
  "Length in characters",
];

const LINKS = new RegExp(LINK, "gu");
const EMOJIS = new RegExp(`${EMOJI}|${EMOTICON}`, "gu");
const HASHTAGS = new RegExp(`(?<!&)${HASHTAG}`, "gu");
const MENTIONS = new RegExp(MENTION, "gu");

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Unscaled, in the order of `STRUCTURAL_FEATURES`. What stands inside a link counts only towards the length. */
export function structuralFeatures(raw: string): number[] {
  const text = raw.replace(LINKS, " ");
  // One letter alone, such as “I”, is no shouting.
  const words = count(text, /\p{L}{2,}/gu);
  return [
    count(text, EMOJIS),
    count(text, HASHTAGS),
    count(text, /[!！]/g),
    count(text, /[?？؟]/g),
    count(text, MENTIONS),
    count(raw, LINKS),
    count(text, /(\p{L})\1{2,}/gu),
    words === 0 ? 0 : count(text, /(?<!\p{L})\p{Lu}{2,}(?!\p{L})/gu) / words,
    raw.length,
  ];
}
