import { create } from "zustand";
import type {
  BackendChoice,
  BackendRequest,
  Catalog,
  DataSummary,
  Evaluation,
  InactiveOptions,
  ModelView,
  OtherData,
  Progress,
  ReadOptions,
} from "../../lab/session";
import type { MemberCurves } from "./curve";

export const STEPS = ["data", "train", "compare", "results", "explain", "use"] as const;
export type Step = (typeof STEPS)[number];

export const SCREENS = [...STEPS, "library"] as const;
export type Screen = (typeof SCREENS)[number];

/** The name of a table that came from the clipboard. */
export const PASTED = "Pasted cells";

export type Settings = Record<string, unknown>;

export interface LoadedData {
  /** The id of its library item. Equal files under equal names get the same one. */
  id: string;
  /** Copies of the user's files, and the SHA-256 of each. */
  files: File[];
  hashes: string[];
  options: ReadOptions;
  inactive?: InactiveOptions;
  summary: DataSummary;
  isSample: boolean;
  /** Where it was fetched from, if the user gave an address. */
  address?: string;
}

/** What the next run will be. The settings hold only what the user changed. */
export interface Setup {
  /** Null for the catalog's default. */
  architecture: string | null;
  /** The text pipeline, which every architecture shares. */
  textSettings: Settings;
  /** The rest, by architecture. */
  modelSettings: Record<string, Settings>;
  seed: number;
  backend: BackendRequest;
  /** From an opened settings file. */
  kernels?: BackendChoice["kernels"];
  threads?: number;
  testShare?: number;
  vectorFile?: File;
  /** The preset last chosen, which the user may have changed since. */
  preset: string | null;
}

export interface LiveRun {
  job: "Training" | "Comparing" | "Testing" | "Distilling";
  /** A training's or a comparison's id in the library. */
  id?: string;
  status: "running" | "paused" | "stopping";
  phase: string;
  backend?: BackendChoice;
  progress?: Progress;
  /** One for each member of a blend so far, or else just one. */
  curves: MemberCurves[];
  /** A blend's first member alone. */
  interim?: { model: string; evaluation: Evaluation };
  notices?: string[];
  /** Which of a comparison's repeats this is, from 0. */
  repeat?: number;
}

export interface PageModel extends ModelView {
  /** The run that it replaces in the library. */
  runId?: string;
  /** The file or files that it was trained on, or opened from. */
  source: string;
  /** The data behind it, while the worker still has its test texts. */
  trainedOn: LoadedData | null;
  /** With the report, what repeats its run. Only the Train step's own runs have it. */
  replay?: { testShare?: number; read: ReadOptions };
  /** True once the user has its file. */
  saved: boolean;
}

export interface LabState {
  step: Screen;
  /** True while what was on screen before a reload is on its way back. */
  restoring: boolean;
  notice: { tone: "error" | "info"; message: string; action?: { label: string; run(): void } } | null;
  /** A file on its way in. The share is null while it is unknown. */
  loading: { label: string; share: number | null; cancel?: () => void } | null;
  data: LoadedData | null;
  catalog: Catalog | null;
  setup: Setup;
  run: LiveRun | null;
  model: PageModel | null;
}

export const useLab = create<LabState>(() => ({
  step: "data",
  restoring: false,
  notice: null,
  loading: null,
  data: null,
  catalog: null,
  setup: { architecture: null, textSettings: {}, modelSettings: {}, seed: 1, backend: "auto", preset: null },
  run: null,
  model: null,
}));

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showError(error: unknown): void {
  useLab.setState({ notice: { tone: "error", message: messageOf(error) } });
}

/** What the worker must read to have this data, unless it is the open data. */
export function otherData(data: LoadedData): OtherData | undefined {
  return isSameData(data, useLab.getState().data) ? undefined : { files: data.files, options: data.options };
}

/**
 * Equal for two readings that give the same rows and split, whatever has been corrected in them. It is built from the
 * summary, so confirming a guess does not change it.
 */
export function readingOf({ id, options, summary }: LoadedData): string {
  const split = [options.groupColumn, options.splitByDate ? summary.date : null];
  return JSON.stringify([id, summary.files, summary.labels, summary.classes, split]);
}

/** True if both give the same data set, corrections included. */
export function isSameData(a: LoadedData | null | undefined, b: LoadedData | null | undefined): boolean {
  const getKey = (data: LoadedData): string => readingOf(data) + JSON.stringify(data.summary.corrections ?? []);
  return !!a && !!b && (a === b || getKey(a) === getKey(b));
}

export function sourceName(files: File[]): string {
  return files.map((file) => file.name).join(", ");
}
