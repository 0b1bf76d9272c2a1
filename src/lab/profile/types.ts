import type { TextSettings } from "../../text/settings";

/** What is in a data set, as plain data. A class number indexes `classes`; a row number indexes the data set. */
export interface DataProfile {
  rows: number;
  /** The rows that the charts describe. Fewer than `rows` means a seeded sample, and the caption should say so. */
  sampledRows: number;
  classes: ClassProfile[];
  /** Each token's count against its rank, thinned to be evenly spaced on a log axis. */
  rankFrequency: (TermCount & { rank: number })[];
  /** How many of the commonest tokens make up half of the text. */
  halfOfTokens: number;
  /** How many tokens occur only once. */
  seenOnce: number;
  /** Most telling first. */
  tellingWords: TellingWord[];
  /** The names of `ClassProfile.structure`'s numbers. */
  structuralFeatures: readonly string[];
  /** With every stage off, and with the chosen settings. */
  tokens: { before: TokenTotals; after: TokenTotals };
  /** Texts longer than the `tokens` that a sequence model can read. */
  tooLong: Finding & { tokens: number };
  /** Tokens that all but give a label away. */
  giveaways: TellingWord[];
}

export interface ClassProfile {
  name: string;
  rows: number;
  sampledRows: number;
  /** The share of its texts with at most so many tokens, rising to 1. Empty if none was sampled. */
  lengthCdf: { tokens: number; share: number }[];
  medianTokens: number | null;
  /** The mean of each structural feature, or null if none of its texts was sampled. */
  structure: number[] | null;
}

export interface TermCount {
  term: string;
  count: number;
}

/** Commonest first. A term's tokens are joined by spaces. */
export interface TopNgrams {
  unigrams: TermCount[];
  bigrams: TermCount[];
  trigrams: TermCount[];
}

export interface TellingWord {
  term: string;
  /** Mutual information between the label and whether a text has the word. */
  bits: number;
  /** The class that it points to. */
  label: number;
  /** The shares of that class's texts, and of all other texts, that have it. */
  shareInClass: number;
  shareElsewhere: number;
}

export interface TokenTotals {
  tokens: number;
  vocabulary: number;
}

/** The share of words (not numbers, marks, emoji, links or mentions) with a vector, or null if there are no words. */
export interface VectorCoverage {
  before: number | null;
  after: number | null;
  /** Texts in which most words have no vector. */
  uncovered: Finding;
}

/** `count` of the `checked` rows have the trait. `checked` is all rows, or the sample. */
export interface Finding {
  count: number;
  checked: number;
  /** The rows to show for it. */
  rows: Int32Array;
}

export interface RowChecks {
  /** Rows whose text an earlier row has, but for case, punctuation, links and mentions. Each is listed after that row. */
  repeats: Finding;
  /** Rows whose text also stands under another label. Those with one text are listed together. */
  conflicts: Finding;
  /** The classes with fewer than `fewest` rows, which is too few to learn and score. */
  tinyClasses: Finding & { labels: number[]; fewest: number };
  /** Texts that their source seems to have cut off. */
  cutShort: Finding;
}

/** A text's tokens once this stage and those before it have acted. */
export interface TracedStage {
  /** Null for the first entry, which only cuts the text into tokens. */
  setting: keyof TextSettings | null;
  title: string;
  tokens: string[];
  /** Whether the tokens differ from those of the entry before. */
  changed: boolean;
}
