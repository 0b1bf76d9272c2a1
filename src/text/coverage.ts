import type { Token } from "./token";

const STARTS_WITH_LETTER = /^\p{L}/u;

/**
 * The fraction of the words' characters that lie in words of the vocabulary, or 1 if there is no word. Characters count,
 * not words, as short words recur across languages: "in", "die" and "was" are both English and German.
 */
export function measureCoverage<Word extends Pick<Token, "text">>(
  tokens: readonly Word[],
  isInVocabulary: (token: Word) => boolean,
): number {
  let length = 0;
  let coveredLength = 0;
  for (const token of tokens) {
    if (!STARTS_WITH_LETTER.test(token.text)) continue;
    length += token.text.length;
    if (isInVocabulary(token)) coveredLength += token.text.length;
  }
  return length === 0 ? 1 : coveredLength / length;
}

/** With less coverage than this, most of a text is outside the vocabulary. */
export const DEFAULT_MIN_COVERAGE = 0.5;
const LOWEST_MIN_COVERAGE = 0.3;
const OUTLIER_FRACTION = 0.05;
const MAX_SAMPLE_SIZE = 300;

/**
 * The coverage below which a text is out of vocabulary. A small vocabulary lacks much of its own domain too, and its
 * probabilities were calibrated on that, so the default is lowered to admit 95% of the `validationTexts`.
 */
export function fitMinCoverage(validationTexts: string[], read: (text: string) => { coverage?: number }): number {
  const stride = Math.ceil(validationTexts.length / MAX_SAMPLE_SIZE);
  const sample = validationTexts.filter((_, row) => row % stride === 0);
  const coverages = Float64Array.from(sample, (text) => read(text).coverage ?? 1).sort();
  const quantile = coverages[Math.floor(OUTLIER_FRACTION * coverages.length)] ?? 1;
  return Math.min(DEFAULT_MIN_COVERAGE, Math.max(LOWEST_MIN_COVERAGE, Math.floor(100 * quantile) / 100));
}
