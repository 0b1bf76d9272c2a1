import { NLTK_STOP_WORDS } from "../../text/nltk-stop-words";

const LONGEST_PHRASE = 3;
const LEAST_TEXTS = 3;
/** What one angry thread repeats does not explain a spike of hundreds. */
const LEAST_SHARE = 0.025;
/** A likelihood ratio's G, which chance passes about once in a thousand phrases. */
const LEAST_EVIDENCE = 10;
const READ_LENGTH = 2000;
/** Links, mentions and punctuation, which no phrase runs across. */
const BREAK = /https?:\/\/\S+|@\w+|&\w+;|[^\p{L}\p{M}\p{N}\s#']+/u;
const NEGATION = /^(no|not)$|n't$/;
const words = new Intl.Segmenter("en", { granularity: "word" });

function isFiller(word: string): boolean {
  return word.length < 2 || /^\d+$/.test(word) || word.split("'").every((part) => NLTK_STOP_WORDS.has(part));
}

export function phrasesOf(text: string): Set<string> {
  const phrases = new Set<string>();
  for (const clause of text.slice(0, READ_LENGTH).toLowerCase().replaceAll("’", "'").split(BREAK)) {
    const parts = [...words.segment(clause.replace(/\s+/g, " "))].filter(({ isWordLike }) => isWordLike);
    parts.forEach((first, start) => {
      if (isFiller(first.segment) && !NEGATION.test(first.segment)) return;
      for (const last of parts.slice(start, start + LONGEST_PHRASE)) {
        if (!isFiller(last.segment)) phrases.add(first.input.slice(first.index, last.index + last.segment.length));
      }
    });
  }
  return phrases;
}

function countPhrases(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) for (const phrase of phrasesOf(text)) counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  return counts;
}

/** Phrases that more of `texts` have than `others` would suggest (Dunning 1993), the most telling first. */
export function tellingPhrases(texts: string[], others: string[], most: number): { phrase: string; texts: number }[] {
  const elsewhere = countPhrases(others);
  const scored = [...countPhrases(texts)].flatMap(([phrase, here]) => {
    const there = elsewhere.get(phrase) ?? 0;
    const rate = (here + there) / (texts.length + others.length);
    if (here < Math.max(LEAST_TEXTS, LEAST_SHARE * texts.length) || here <= rate * texts.length) return [];
    const evidence =
      2 * (here * Math.log(here / (rate * texts.length)) + (there && there * Math.log(there / (rate * others.length))));
    // A phrase says more than its words, so it wins a near tie with them.
    return evidence < LEAST_EVIDENCE
      ? []
      : [{ phrase, texts: here, rank: evidence * (1 + phrase.split(" ").length / 4) }];
  });
  const chosen: { phrase: string; texts: number }[] = [];
  for (const { phrase, texts: count } of scored.sort((a, b) => b.rank - a.rank)) {
    const overlaps = chosen.some((each) =>
      each.phrase.split(" ").some((word) => !isFiller(word) && phrase.split(" ").includes(word)),
    );
    if (!overlaps && chosen.push({ phrase, texts: count }) === most) break;
  }
  return chosen;
}
