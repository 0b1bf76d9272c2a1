import { InputError } from "../../data/input-error";
import type { ModelState } from "../architecture";
import { savedArray } from "../saved-state";

/** A link is the number of a later split of the same tree, or `~label` (below zero) for a leaf. */
export interface Tree {
  root: number;
  /** For each split: its column, the link for values up to its threshold, and the link for higher ones. */
  splits: Int32Array;
  thresholds: Float32Array;
}

export const SPLIT_SIZE = 3;
export const LOW = 1;
export const HIGH = 2;

/** The label that a tree gives to a dense row. */
export function classify({ root, splits, thresholds }: Tree, values: Float32Array): number {
  let link = root;
  while (link >= 0) {
    const at = link * SPLIT_SIZE;
    link = values[splits[at]] > thresholds[link] ? splits[at + HIGH] : splits[at + LOW];
  }
  return ~link;
}

/** The trees end to end. Links stay far below 2²⁴, so floats hold them exactly. */
export function packTrees(trees: Tree[]): ModelState["arrays"] {
  const treeSizes = Float32Array.from(trees, (tree) => tree.thresholds.length);
  const thresholds = new Float32Array(treeSizes.reduce((sum, size) => sum + size, 0));
  const splits = new Float32Array(thresholds.length * SPLIT_SIZE);
  let at = 0;
  for (const tree of trees) {
    thresholds.set(tree.thresholds, at);
    splits.set(tree.splits, at * SPLIT_SIZE);
    at += tree.thresholds.length;
  }
  return { treeSizes, roots: Float32Array.from(trees, (tree) => tree.root), splits, thresholds };
}

function isWithin(value: number, from: number, upTo: number): boolean {
  return Number.isInteger(value) && value >= from && value < upTo;
}

/** A file may come from a stranger. Links that only lead forward, within their tree, end at a leaf after a bounded walk. */
export function unpackTrees(state: ModelState, limits: { trees: number; width: number; classes: number }): Tree[] {
  function check(sound: boolean): void {
    if (!sound) throw new InputError("The model's trees are damaged: train and save it again.");
  }
  // A run that was stopped has fewer trees than its settings say.
  const count = Math.min(limits.trees, state.arrays.roots?.length ?? 0);
  const roots = savedArray(state, "roots", count);
  const sizes = savedArray(state, "treeSizes", count);
  check(sizes.every((size) => isWithin(size, 0, Number.POSITIVE_INFINITY)));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const thresholds = savedArray(state, "thresholds", total);
  const allSplits = savedArray(state, "splits", total * SPLIT_SIZE);

  let end = 0;
  return Array.from(sizes, (size, tree) => {
    const start = end;
    end += size;
    const splits = allSplits.subarray(start * SPLIT_SIZE, end * SPLIT_SIZE);
    const leadsOn = (link: number, from: number): boolean =>
      isWithin(link, -limits.classes, 0) || isWithin(link, from + 1, size);
    check(leadsOn(roots[tree], -1));
    for (let split = 0, at = 0; split < size; split++, at += SPLIT_SIZE) {
      check(
        isWithin(splits[at], 0, limits.width) && leadsOn(splits[at + LOW], split) && leadsOn(splits[at + HIGH], split),
      );
    }
    return { root: roots[tree] | 0, splits: new Int32Array(splits), thresholds: thresholds.subarray(start, end) };
  });
}
