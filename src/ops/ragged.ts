import type * as tf from "@tensorflow/tfjs-core";
import { indices } from "../data/random";
import { intTensor } from "./kernel";

/** Where each of B texts lies among a batch's N tokens, which stand end to end. */
export interface Ragged {
  texts: number;
  /** [B + 1]: text b has the tokens from `offsets[b]` up to `offsets[b + 1]`. */
  offsets: Int32Array;
  /** No text is longer. */
  longest: number;
  /** [N]: each token's text. */
  textOf: Int32Array;
  /** The same on the device, and the texts with each group of four sorted longest first. */
  device: { offsets: tf.Tensor1D; textOf: tf.Tensor1D; byLength: tf.Tensor1D };
}

/** Gives the size at which to make an axis that needs `needed` places. The references ignore the surplus. */
export type Padding = (axis: "texts" | "tokens" | "longest" | "distinct" | "pairs", needed: number) => number;

export const NO_PADDING: Padding = (_, needed) => needed;

/** A scan steps through this many neighbouring texts together, until the longest ends. */
const SCAN_GROUP = 4;

/**
 * The order in which a batch runs fastest: texts of like length in each group, and the groups dealt out so that
 * both halves of the batch, and so the threads that take them, have about as many tokens.
 */
export function fastestOrder(lengths: Int32Array): Int32Array {
  const longest = lengths.reduce((most, length) => Math.max(most, length), 0);
  const { members } = groupBy(
    lengths.map((length) => longest - length),
    longest + 1,
  );
  // Left, right, right, left; and a last group that is short goes to the very end.
  const halfOf = (rank: number): number =>
    rank >= lengths.length - (lengths.length % SCAN_GROUP) ? 1 : ((Math.floor(rank / SCAN_GROUP) + 1) >> 1) & 1;
  return groupBy(indices(lengths.length).map(halfOf), 2).members.map((rank) => members[rank]);
}

export function ragged(lengths: Int32Array, pad: Padding = NO_PADDING): Ragged {
  const offsets = new Int32Array(lengths.length + 1);
  let longest = 0;
  lengths.forEach((length, text) => {
    offsets[text + 1] = offsets[text] + length;
    longest = Math.max(longest, length);
  });
  const textOf = new Int32Array(pad("tokens", offsets[lengths.length]));
  for (let text = 0; text < lengths.length; text++) textOf.fill(text, offsets[text], offsets[text + 1]);
  const byLength = indices(lengths.length);
  for (let first = 0; first < lengths.length; first += SCAN_GROUP) {
    byLength.subarray(first, first + SCAN_GROUP).sort((a, b) => lengths[b] - lengths[a]);
  }
  return {
    texts: lengths.length,
    offsets,
    longest: pad("longest", longest),
    textOf,
    device: { offsets: intTensor(offsets), textOf: intTensor(textOf), byLength: intTensor(byLength) },
  };
}

/** A stable counting sort: group g has the positions `members[offsets[g]]` up to `members[offsets[g + 1]]`. */
export function groupBy(keys: Int32Array, groups: number): { offsets: Int32Array; members: Int32Array } {
  const offsets = new Int32Array(groups + 1);
  for (let i = 0; i < keys.length; i++) offsets[keys[i] + 1]++;
  for (let group = 0; group < groups; group++) offsets[group + 1] += offsets[group];
  const next = offsets.slice();
  const members = new Int32Array(keys.length);
  for (let i = 0; i < keys.length; i++) members[next[keys[i]]++] = i;
  return { offsets, members };
}
