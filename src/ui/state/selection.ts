import { create } from "zustand";
import type { TextQuery } from "../../lab/understand/types";

/** The one selection that the steps, and the panels of Results, share. */
export interface Selection extends TextQuery {
  /** The confidence below which the user would have the model not answer. Null until one is chosen. */
  threshold: number | null;
  text: string;
  /** The true class, when the text is a test text. */
  truth: string | null;
}

export const NO_FILTERS: TextQuery = { slices: [], search: "", word: null, band: null, cell: null, onlyMistakes: true };

export const useSelection = create<Selection>(() => ({ ...NO_FILTERS, threshold: null, text: "", truth: null }));

export function select(change: Partial<Selection>): void {
  useSelection.setState(change);
}

/** For a new model, whose test rows and classes are others. The text stays, to be tried on it. */
export function forgetSelectedRows(): void {
  select({ ...NO_FILTERS, threshold: null, truth: null });
}
