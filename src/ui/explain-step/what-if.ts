import { create } from "zustand";
import type { Rival, Span } from "../../lab/session/explain";
import { select, useSelection } from "../state/selection";
import { useLab } from "../state/store";

/** Enough of a text to tell an edit from a new one. */
const COMPARED_CHARACTERS = 2000;

/** A word that was put back stays listed, so that it keeps its place and the focus until it is weighed again. */
export interface Strike extends Span {
  struck: boolean;
}

/** What the user has done to the selected text. */
export interface WhatIf {
  text: string;
  strikes: Strike[];
  /** The text that changes are measured from, with its label if it is a test text. */
  original: { text: string; truth: string | null };
}

export interface RivalModel extends Rival {
  name: string;
  source: string;
  classes: string[];
}

function untouched({ text, truth }: WhatIf["original"]): WhatIf {
  return { text, strikes: [], original: { text, truth } };
}

export const useWhatIf = create<WhatIf>(() => untouched(useSelection.getState()));
export const useRival = create<{ rival?: RivalModel }>(() => ({}));

// A text chosen anywhere else starts afresh.
useSelection.subscribe((selection) => {
  const { text, original } = useWhatIf.getState();
  const isNewTestText = selection.truth !== null && selection.truth !== original.truth;
  if (selection.text !== text || isNewTestText) useWhatIf.setState(untouched(selection));
});

// A new model's test texts are others.
useLab.subscribe(({ model }, before) => {
  if (model?.id !== before.model?.id)
    useWhatIf.setState(({ original }) => ({ original: { ...original, truth: null } }));
});

export function editText(text: string): void {
  const { original } = useWhatIf.getState();
  useWhatIf.setState({ text, strikes: [] });
  select({ text, truth: text === original.text ? original.truth : null });
}

/** Later changes are measured from the text as it is now. */
export function startFromHere(): void {
  useWhatIf.setState({ original: untouched(useSelection.getState()).original });
}

export function toggleStrike({ start, end }: Span): void {
  const { text, strikes, original } = useWhatIf.getState();
  if (!isEditOf(original.text, text)) startFromHere();
  const struck = !strikes.some((strike) => strike.struck && strike.start === start);
  const others = strikes.filter((strike) => strike.end <= start || strike.start >= end);
  useWhatIf.setState({ strikes: [...others, { start, end, struck }].sort((a, b) => a.start - b.start) });
}

function wordsOf(text: string): Set<string> {
  const segments = new Intl.Segmenter(undefined, { granularity: "word" }).segment(text.slice(0, COMPARED_CHARACTERS));
  return new Set([...segments].map(({ segment }) => segment.toLowerCase()).filter((word) => word.trim() !== ""));
}

/** True if at least half of the original's words are left, and it has not grown past recognition. */
export function isEditOf(original: string, text: string): boolean {
  if (original === text) return true;
  const [before, after] = [wordsOf(original), wordsOf(text)];
  const shared = [...before].filter((word) => after.has(word)).length;
  return shared > 0 && 2 * shared >= before.size && 4 * shared >= after.size;
}
