import type { DataRef } from "../../lab/session";
import { type CompareState, useCompare } from "../compare-step/store";
import { type ResultsView, useResultsView } from "../results-step/store";
import { type Selection, useSelection } from "../state/selection";
import { type LiveRun, type Setup, useLab } from "../state/store";
import { findWork, useLibrary } from "./store";

const KEY = "place";

/** What this tab had on screen. The step is in its history. */
export interface Place {
  data?: DataRef;
  model?: string;
  comparisons: string[];
  attachments?: string[];
  /** A paused job reports nothing, so `display` has what it last reported. */
  job?: { id: string; paused: boolean; display?: Pick<LiveRun, "curves" | "progress" | "backend" | "interim"> };
  setup: Setup;
  /** What was typed in the Explain step. */
  text: string;
  results?: { view: ResultsView; selection: Omit<Selection, "text" | "truth"> };
  compare: Omit<CompareState, "outcomes" | "otherFile">;
}

function currentPlace(): Place {
  const { data, model, run, setup } = useLab.getState();
  const { outcomes, otherFile: _otherFile, ...compare } = useCompare.getState();
  const { text, truth, ...selection } = useSelection.getState();
  // An item counts from the start of its first save: the page may close before it hears that the save was committed.
  const getSavedId = (id?: string): string | undefined => {
    const work = findWork(id);
    return work?.isStored || work?.status === "saving" ? id : undefined;
  };
  const paused = run?.status === "paused";
  const jobId = getSavedId(run?.id);
  const display = paused
    ? { curves: run.curves, progress: run.progress, backend: run.backend, interim: run.interim }
    : undefined;
  return {
    data: data && getSavedId(data.id) ? { id: data.id, options: data.options } : undefined,
    model: getSavedId(model?.id),
    comparisons: Object.values(outcomes).flatMap((outcome) => getSavedId(outcome?.id) ?? []),
    attachments: Object.values(useLibrary.getState().attachments).flatMap((each) => getSavedId(each?.id) ?? []),
    job: jobId ? { id: jobId, paused, display } : undefined,
    setup: { ...setup, vectorFile: undefined },
    compare,
    results: model?.trainedOn ? { view: useResultsView.getState(), selection } : undefined,
    text: truth === null ? text : "",
  };
}

/** Storage that is denied shows as a failed save, so it needs no message here. */
function store(place: Place | null): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(place));
  } catch {}
}

export function lastPlace(): Place | null {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

let subscriptions: (() => void)[] = [];

export function followPlace(): void {
  const note = (): void => store(currentPlace());
  subscriptions = [useLab, useCompare, useLibrary, useSelection, useResultsView].map((state) => state.subscribe(note));
  note();
}

export function forgetPlace(): void {
  for (const end of subscriptions) end();
  store(null);
}
