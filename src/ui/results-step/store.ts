import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { Scope } from "../../lab/understand/types";
import { useSelection } from "../state/selection";

export const TABS = {
  mistakes: "Mistakes",
  slices: "Weak spots",
  words: "Words",
  confidence: "Confidence",
  labels: "Wrong labels",
};
export type TabName = keyof typeof TABS;

export interface ResultsView {
  tab: TabName;
  sliceGroup: string | null;
  /** The page of test texts that was last turned to. `key` identifies the model and the query that it is for. */
  listPage: { key: string; offset: number } | null;
}

/** Kept outside the step, so that Back from Explain returns to the same view. */
export const useResultsView = create<ResultsView>(() => ({
  tab: "mistakes",
  sliceGroup: null,
  listPage: null,
}));

/** It keeps its identity until it changes. */
export function useScope(): Scope {
  return useSelection(useShallow(({ slices, search, word }) => ({ slices, search, word })));
}

export function isNarrowed({ slices, search, word }: Scope): boolean {
  return slices.length > 0 || search.trim() !== "" || word !== null;
}
