import { create } from "zustand";
import type { Comparison, ComparisonPlan, Entry, FileTest, Means, ReadOptions, Repeats } from "../../lab/session";
import { changedSettings } from "../state/setup";
import type { LoadedData, PageModel, Setup } from "../state/store";

export type Kind = ComparisonPlan["kind"];

export interface QueuedEntry extends Entry {
  key: number;
}

export interface Outcome {
  /** The library keeps it, and the rows' models, under this id. */
  id: string;
  comparison: Comparison;
  means: Means;
  /** The names of its data's files. */
  source: string;
  /** Null once that has been deleted. */
  data: LoadedData | null;
}

export interface OtherFile extends FileTest {
  files: File[];
  options: ReadOptions;
  model: Pick<PageModel, "id" | "name" | "source" | "classes" | "report">;
}

/** Entries hold only the settings that differ from their model's defaults. */
export interface CompareState {
  question: Kind | "cross-domain";
  setupOpen: boolean;
  /** Null until it is edited; until then it follows the Train step's settings, and so does the subject. */
  queue: QueuedEntry[] | null;
  /** The model of an ablation, a sweep or a learning curve. */
  subject: Entry | null;
  repeats: Repeats;
  sweep: { setting: string; values: string } | null;
  /** A learning curve's shares of the rows, where a settings file gave them. */
  shares?: number[];
  outcomes: Partial<Record<Kind, Outcome>>;
  otherFile: OtherFile | null;
}

export const useCompare = create<CompareState>(() => ({
  question: "leaderboard",
  setupOpen: true,
  queue: null,
  subject: null,
  repeats: { over: "seeds", count: 1 },
  sweep: null,
  outcomes: {},
  otherFile: null,
}));

/** One of each family, the quickest first. */
const USUAL_MODELS = ["bayes", "logreg", "linear", "cnn", "bilstm", "auto"];
/** An ablation trains a dozen times or more, which suits a quick model. */
const USUAL_SUBJECT = "linear";

export function entryOf(model: string, setup: Setup): Entry {
  return { model, settings: changedSettings(setup, model) };
}

export function queued(entries: Entry[]): QueuedEntry[] {
  return entries.map((entry, key) => ({ ...entry, key }));
}

export function queueOf({ queue }: Pick<CompareState, "queue">, setup: Setup): QueuedEntry[] {
  return queue ?? queued(USUAL_MODELS.map((model) => entryOf(model, setup)));
}

export function subjectOf({ subject }: Pick<CompareState, "subject">, setup: Setup): Entry {
  return subject ?? entryOf(setup.architecture ?? USUAL_SUBJECT, setup);
}
