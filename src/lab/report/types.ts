import type { Score } from "../../evaluate/intervals";

export const UNITS = ["hour", "day", "week", "month", "quarter", "year"] as const;
export type Unit = (typeof UNITS)[number];

/** What is known of one set of texts. */
export interface Figure {
  /** The texts that the shares are shares of. */
  rows: number;
  /** Those of them that count at a true label. The others count by the report's `method`. */
  labelled: number;
  /** The watched class's share, with a 95% interval for its true share. */
  share: Score;
  /** Every class's share. */
  mix: number[];
  /** Every class's number of texts. A report made by 0.2.0 has none. */
  counts?: number[];
  /** Too few different texts to conclude anything from. */
  thin: boolean;
}

/** All texts, those with one value in the group column, or those that mention a keyword. */
export interface Series {
  name: string;
  total: Figure;
  /** One for each of the report's periods; null where it has no text. */
  periods: (Figure | null)[];
}

export interface Period {
  /** As in 2015-02-22, or 2015-02-22T14:00 for an hour. */
  start: string;
  /** As in "22 Feb 2015". */
  label: string;
  /** As in "22 Feb". */
  shortLabel: string;
}

export interface Spike {
  /** The name of a group or keyword; null for all texts. */
  series: string | null;
  /** Indexes the report's periods. */
  period: number;
  figure: Figure;
  /** The share that the periods around it would lead one to expect. */
  usual: number;
  /** The user's own words. `withoutTexts` empties both. */
  phrases: { phrase: string; texts: number }[];
  texts: string[];
}

export interface MarkedEvent {
  name: string;
  /** Written like `Period.start`. "After" begins at this moment. */
  date: string;
}

export interface Change {
  /** The name of a group or keyword; null for all texts. */
  series: string | null;
  before: Figure | null;
  after: Figure | null;
  /** After minus before, within each group. Null where a side is thin. */
  difference: Score | null;
  /** True if the difference is more than luck would give. */
  clear: boolean;
}

export interface EventComparison extends MarkedEvent {
  /** The period that it falls in; null outside them all. */
  period: number | null;
  /** In words: the stretches of time compared, and what came of it. */
  summary: string;
  /** All texts first. */
  changes: Change[];
}

/** A report on a batch of texts: plain JSON data, and all that is needed to draw it. */
export interface TrendReport {
  /** The name of the file. */
  source: string;
  classes: string[];
  /** The class whose share is followed. */
  watched: string;
  /** How texts without a true label are counted. Only a report made by 0.2.0 is "corrected". */
  method: "corrected" | "uncorrected";
  /** A reason to distrust the shares, which goes above everything else. */
  warning: string | null;
  /** The headlines, in plain words. */
  findings: string[];
  /** Where the shares come from, and which rows were left out of what. */
  notes: string[];
  overall: Series;
  /** Null without dates. */
  unit: Unit | null;
  periods: Period[];
  groupColumn: string | null;
  groups: Series[];
  keywords: Series[];
  spikes: Spike[];
  events: EventComparison[];
  /** What each chart shows, in a line. */
  captions: Record<"time" | "groups" | "keywords" | "spikes", string>;
}
