import type { z } from "zod";
import type { Metric } from "../../basics/metric-names";
import type { Evaluation, Score } from "../../evaluate/evaluation";
import type { Gap } from "../../evaluate/gaps";
import type { RankingCurves } from "../../evaluate/scorecard";
import type { RunEvent, RunReport } from "../run";
import type { Plan, planSchema } from "./plan";

export type { ClassCurves } from "../../evaluate/ranking";
export type { TableFormat } from "../../store/table";
export type { Table } from "../../store/table-text";
export type { Plan };

export type ComparisonPlan = Exclude<Plan, { kind: "run" }>;
/** The same, where whatever has a default may be left out. */
export type ComparisonRequest = Exclude<z.input<typeof planSchema>, { kind: "run" }>;
export type Entry = Extract<Plan, { kind: "run" }>["entry"];
export type Repeats = Extract<Plan, { kind: "leaderboard" }>["repeats"];

/** Over repeats, the score and both ends of its 95% interval are means. */
export interface Measure extends Score {
  /** The standard deviation over repeats; null for one run. */
  spread: number | null;
}

export interface RowResult {
  scores: Record<Metric, Measure>;
  /** Means over repeats. Training time is all of a run but scoring the test rows. */
  parameters: number;
  trainingSeconds: number;
  predictionSeconds: number;
  /** One a repeat. Each has its training curve, confusion matrix and row counts. */
  reports: RunReport[];
  /** Of the first repeat. */
  curves: RankingCurves;
}

export interface Row extends Entry {
  /** Its place in the plan, from 0. */
  id: number;
  /** Unique in its comparison: "BiLSTM", "Stem: on", "Recurrent units: 32", "25% of the rows". */
  label: string;
  /** A sweep's values are scored on validation rows; its last row is the chosen value on the test rows. */
  scoredOn: "validation" | "test";
  /** A learning curve's share of the training rows. */
  share?: number;
  /** The setting that an ablation or sweep changes in this row. */
  change?: { setting: string; value: unknown };
  status: "waiting" | "running" | "done" | "failed" | "stopped";
  /** Why it failed. */
  error?: string;
  /** Only a row that is done has one. */
  result?: RowResult;
  /** This row's macro-F1 less that of the reference row, and whether that is real, in a word or two and in a sentence. */
  gap?: Gap & { short: string; sentence: string };
}

/** Plain data that holds none of the user's texts. */
export interface Comparison {
  /** With every setting spelt out, the data's hash and the lab's version. */
  plan: ComparisonPlan;
  status: "running" | "finished" | "stopped";
  /** A leaderboard's are best first, then those without a result. Others are in the plan's order. */
  rows: Row[];
  /** The id of the leader, the full model, the chosen value's validation row, or the row with all the training rows. */
  reference: number | null;
  /** What always answering with the commonest training class scores on the test rows; null until a row has been tested. */
  majority: { label: string; scores: Record<Metric, number> } | null;
  /** What it all means, in a sentence or two. */
  conclusion: string;
  /** How it was measured, and what may flatter it. */
  notes: string[];
}

export type ComparisonEvent =
  /** At the start, whenever a row starts or ends, and at the end. */
  | { type: "update"; comparison: Comparison }
  /** From the run in progress. `repeat` counts from 0. */
  | { type: "run"; row: number; repeat: number; event: RunEvent };

/** A trained model on every row of another labelled file. */
export interface CrossDomain {
  model: string;
  rows: number;
  evaluation: Evaluation;
  scores: Record<Metric, Score>;
  curves: RankingCurves;
  /** The model's scores on its own test rows. */
  home: Pick<Evaluation, "accuracy" | "macroF1"> | null;
  /** The file's classes that the model does not know. Their rows count as mistakes. */
  unseenClasses: string[];
  /** The model's classes that the file has no row of. */
  absentClasses: string[];
  /** Rows whose text is also in the model's own data; null if that was not at hand. */
  overlap: number | null;
  conclusion: string;
  notes: string[];
}
