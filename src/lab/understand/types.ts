import type { RowMark } from "../../data/read-options";
import type { Evaluation, Score } from "../../evaluate/evaluation";

export type { Correction, RowMark } from "../../data/read-options";

/** A cell of the confusion matrix. Both index the evaluation's classes. */
export interface Cell {
  truth: number;
  predicted: number;
}

/** Test texts that have something in common: a trait, a range of lengths, or a value in a column. */
export interface Slice {
  /** Which way of dividing the texts it belongs to, and which part it is. */
  facet: number;
  part: number;
  /** "Kind of text", "Length" or a column's name. */
  group: string;
  isColumn: boolean;
  name: string;
}

export interface SliceScore extends Slice {
  rows: number;
  accuracy: Score;
  /** On all other test texts. */
  restAccuracy: number;
  verdict: "weak" | "not weak" | "too few";
}

/** From one confidence up to, but without, another. A band that ends at 1 includes it. */
export interface Band {
  from: number;
  to: number;
}

/** Which test texts are meant, whatever the model said of them. */
export interface Scope {
  slices: Slice[];
  search: string;
  /** One of the model's own tokens. */
  word: string | null;
}

export interface TextQuery extends Scope {
  band: Band | null;
  cell: Cell | null;
  /** Holds where no cell is chosen. */
  onlyMistakes: boolean;
}

export interface TestText extends Cell {
  /** Its row in the data set. */
  row: number;
  text: string;
  /** An excerpt: plain text and matches by turns, plain first. */
  parts: string[];
  /** The probability of the predicted class. */
  confidence: number;
}

export interface TextPage {
  texts: TestText[];
  total: number;
}

export type Breakdown = Pick<Evaluation, "classes" | "confusion" | "perClass">;

export interface BandScore extends Band {
  rows: number;
  meanConfidence: number;
  accuracy: Score;
}

/** What is left if the model answers only when it is at least this sure. */
export interface Trade {
  threshold: number;
  rows: number;
  coverage: number;
  accuracy: Score;
}

export interface ConfidenceReport {
  rows: number;
  /** Those that hold any texts, from low to high. */
  bands: BandScore[];
  /** Expected calibration error: the mean gap between confidence and accuracy, over the bands, by rows. */
  gap: number;
  /** One for each whole percent from 0 to 99. */
  trades: Trade[];
}

export interface DrivingWord {
  word: string;
  /** The mean fall in the class's probability when the word is removed. */
  effect: number;
  /** How many of the texts read have it. */
  texts: number;
}

export interface DrivingWords {
  /** For each of the model's classes, the strongest first. */
  classes: DrivingWord[][];
  textsRead: number;
  wordsTried: number;
  wordsToTry: number;
  done: boolean;
}

/** A row whose label a model that never saw it disputes. */
export interface Suspect {
  row: number;
  mark: RowMark;
  /** Long ones are cut. */
  text: string;
  isTestRow: boolean;
  /** Its class, and the label in the file that puts it there. */
  given: string;
  givenLabel: string;
  givenProbability: number;
  /** The class that is likeliest, and the file's label for it. */
  suggested: string;
  suggestedLabel: string;
  suggestedProbability: number;
}

export interface Suspects {
  /** The most doubtful first. */
  suspects: Suspect[];
  /** How many rows are disputed, listed or not, and how many were judged. Neither counts test rows. */
  disputed: number;
  judged: number;
  /** The labels that a row can be given, as the file has them. */
  labels: { value: string; className: string }[];
}
