import type { Fingerprints } from "./fingerprints";
import { findNearCopies } from "./near-copies";
import type { Steps } from "./steps";
import { findWordEdits } from "./word-edits";

/** Disjoint sets of rows. */
export class Groups {
  constructor(readonly parents: Int32Array) {}

  find(row: number): number {
    const { parents } = this;
    let root = row;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }

  join(a: number, b: number): void {
    const [first, second] = [this.find(a), this.find(b)];
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }
}

/** Each gives, for a row, the first row of its set. */
export interface Grouping {
  /** Rows that are equal or near copies. */
  families: Int32Array;
  /** Rows that must stay on one side: the user's groups if there are any, or else `duplicateGroups`. */
  groups: Int32Array;
  /** The rows that are copies of one text: the families, but for those that are templates. */
  duplicateGroups: Int32Array;
}

/** A class with fewer families than this, of at least `TEMPLATE_ROWS` rows on average, cannot be split by family. */
const FEW_FAMILIES = 10;
const TEMPLATE_ROWS = 4;
/** A family with more of a class than this cannot fit in the training part and leave enough for the others. */
const LARGEST_SHARE = 0.72;
/** Of all rows, the most that may be merged with the copies of a text because they are in the same user's groups. */
const MAX_MERGED_FRACTION = 0.05;

/**
 * Where a class is written to a few templates, so that its near copies leave nothing to split, those are let go: only
 * equal texts and the user's own groups stay together.
 */
export function* groupRows(prints: Fingerprints, labels: Int32Array, userGroups?: Int32Array): Steps<Grouping> {
  const firstRows = findFirstEqualRows(prints.keys);
  const equal = new Groups(firstRows.slice());
  const similar = new Groups(firstRows.slice());
  const distinctRows = Array.from(firstRows.filter((first, row) => first === row));
  for (const search of [findNearCopies, findWordEdits]) {
    yield* search(prints, distinctRows, (row, other) => similar.join(row, other));
  }
  const byText = releaseTemplates(equal, similar, labels);
  const groups = userGroups ? mergeUserGroups(userGroups, byText.groups) : byText.groups;
  return { families: byText.families, groups, duplicateGroups: byText.groups };
}

/**
 * Merges the user's groups that share a text, up to a size limit: a stock text such as "Love it" would otherwise chain
 * all of them. `excludeCopies` removes the copies that then cross a split.
 */
function mergeUserGroups(userGroups: Int32Array, duplicateGroups: Int32Array): Int32Array {
  const merged = new Groups(findFirstEqualRows(Float64Array.from(userGroups)));
  const [sizes, copyCounts] = [merged.parents, duplicateGroups].map(countMembers);
  duplicateGroups.forEach((original, row) => {
    const [first, second] = [merged.find(original), merged.find(row)];
    const size = sizes[first] + sizes[second];
    if (first === second || size > copyCounts[original] + MAX_MERGED_FRACTION * userGroups.length) return;
    merged.join(first, second);
    sizes[merged.find(row)] = size;
  });
  return userGroups.map((_, row) => merged.find(row));
}

function countMembers(groups: Int32Array): Int32Array {
  const counts = new Int32Array(groups.length);
  for (const group of groups) counts[group]++;
  return counts;
}

function releaseTemplates(strict: Groups, loose: Groups, labels: Int32Array): Omit<Grouping, "duplicateGroups"> {
  const families = labels.map((_, row) => loose.find(row));
  const templates = findTemplates(families, labels);
  return { families, groups: families.map((family, row) => (templates.has(family) ? strict.find(row) : family)) };
}

/** For each row, the first row with the same key. A `Map` would box every 52-bit key. */
function findFirstEqualRows(keys: Float64Array): Int32Array {
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * keys.length + 1))).fill(-1);
  const mask = slots.length - 1;
  const firstRows = new Int32Array(keys.length);
  for (let row = 0; row < keys.length; row++) {
    let slot = keys[row] & mask;
    while (slots[slot] >= 0 && keys[slots[slot]] !== keys[row]) slot = (slot + 1) & mask;
    if (slots[slot] < 0) slots[slot] = row;
    firstRows[row] = slots[slot];
  }
  return firstRows;
}

function findTemplates(groups: Int32Array, labels: Int32Array): Set<number> {
  const groupsByClass: number[][] = [];
  labels.forEach((label, row) => {
    groupsByClass[label] ??= [];
    groupsByClass[label].push(groups[row]);
  });
  const templates = new Set<number>();
  const sizes = new Int32Array(groups.length);
  for (const members of groupsByClass.filter(Boolean)) {
    const distinct = members.filter((group) => sizes[group]++ === 0);
    const areFew = distinct.length < 3 || distinct.length < Math.min(FEW_FAMILIES, members.length / TEMPLATE_ROWS);
    for (const group of distinct) {
      if (areFew || sizes[group] > LARGEST_SHARE * members.length) templates.add(group);
      sizes[group] = 0;
    }
  }
  return templates;
}
