import { type Dataset, ROLES, type Split, TEST_SHARE, VALIDATION_SHARE } from "./dataset";
import { excludeCopies } from "./exclude-copies";
import { fingerprintRows } from "./fingerprints";
import { groupRows } from "./groups";
import { InputError } from "./input-error";
import { indices, seededRandom, shuffle } from "./random";
import { finish, type Steps } from "./steps";

const TRAIN = ROLES.indexOf("train");
const VALIDATION = ROLES.indexOf("validation");
const TEST = ROLES.indexOf("test");

export interface SplitOptions {
  seed: number;
  testShare?: number;
}

/**
 * Holds out test and validation rows, unless the data set brings its own: seeded, class by class, and with copies of
 * a text on one side. Rows that are test rows already play no part in where the others go.
 */
export function splitDataset(dataset: Dataset, options: SplitOptions): Split {
  return finish(splitInSteps(dataset, options));
}

export function* splitInSteps(dataset: Dataset, { seed, testShare = TEST_SHARE }: SplitOptions): Steps<Split> {
  if (!(testShare > 0 && testShare < 1)) {
    throw new InputError(`The test share cannot be ${testShare}: choose a number between 0 and 1, such as 0.2.`);
  }
  const parts = dataset.roles.slice();
  const rowsIn = (wanted: (part: number) => boolean): Int32Array =>
    indices(parts.length).filter((row) => wanted(parts[row]));
  const rows = rowsIn((part) => part !== TEST);
  const prints = yield* fingerprintRows(dataset.texts, rows);
  const labels = rows.map((row) => dataset.labels[row]);
  const { groups: userGroups } = dataset;
  const grouping = yield* groupRows(prints, labels, userGroups && rows.map((row) => userGroups[row]));
  const { families, groups } = grouping;
  const duplicateGroups = indices(parts.length);
  const order = shuffle(indices(rows.length), seededRandom(seed, "split"));
  const pool: Pool = { labels, order, members: listMembers(groups), parts: Uint8Array.from(rows, (row) => parts[row]) };

  const hasOwnTest = rows.length < parts.length;
  yield;
  if (!hasOwnTest) holdOut(pool, TEST, testShare);
  yield;
  if (!parts.includes(VALIDATION)) holdOut(pool, VALIDATION, VALIDATION_SHARE);
  rows.forEach((row, i) => {
    parts[row] = pool.parts[i];
    duplicateGroups[row] = rows[grouping.duplicateGroups[i]];
  });

  const [trainRows, validationRows, testRows] = [TRAIN, VALIDATION, TEST].map((role) =>
    rowsIn((part) => part === role),
  );
  const assigned = { train: trainRows, validation: validationRows, test: testRows };
  const split = userGroups ? excludeCopies(assigned, duplicateGroups, dataset.labels) : assigned;
  const { train, validation, test } = split;
  if (validation.length === 0 || test.length === 0) {
    const what = userGroups ? "groups with different texts" : "different texts";
    throw new InputError(
      `There are too few ${what} to hold some out for testing; add more, at least three of each class.`,
    );
  }
  let testOverlap = 0;
  if (hasOwnTest) {
    const seen = new Set(prints.keys);
    testOverlap = (yield* fingerprintRows(dataset.texts, test)).keys.filter((key) => seen.has(key)).length;
  }
  const familyByRow = new Int32Array(parts.length);
  rows.forEach((row, i) => {
    familyByRow[row] = families[i];
  });
  const trained = new Uint8Array(rows.length);
  for (const row of train) trained[familyByRow[row]] = 1;
  const testNearCopies = hasOwnTest ? 0 : test.filter((row) => trained[familyByRow[row]] === 1).length;
  return { ...split, testOverlap, testNearCopies, duplicateGroups };
}

/** The rows that can be held out, numbered from zero. */
interface Pool {
  labels: Int32Array;
  parts: Uint8Array;
  /** The order in which groups are offered, each by its first row. */
  order: Int32Array;
  /** The rows of the group that a row heads; none if it heads none. */
  members(row: number): number[];
}

function listMembers(groups: Int32Array): Pool["members"] {
  const next = new Int32Array(groups.length).fill(-1);
  groups.forEach((head, row) => {
    if (head !== row) [next[row], next[head]] = [next[head], row];
  });
  return (head) => {
    const members: number[] = [];
    if (groups[head] === head) for (let row = head; row >= 0; row = next[row]) members.push(row);
    return members;
  };
}

/** Moves whole groups from training to `part` while that brings each class nearer to its share. */
function holdOut({ labels, parts, order, members }: Pool, part: number, share: number): void {
  const left = new Int32Array(labels.reduce((most, label) => Math.max(most, label), 0) + 1);
  labels.forEach((label, row) => {
    if (parts[row] === TRAIN) left[label]++;
  });
  const wanted = left.map((count) => Math.max(1, Math.round(count * share)));
  const taken = new Int32Array(left.length);

  /** A group's rows by class; null if it cannot leave training, or would take a class's last rows with it. */
  function movable(head: number): Map<number, number> | null {
    const rows = members(head);
    if (rows.length === 0 || rows.some((row) => parts[row] !== TRAIN)) return null;
    const counts = new Map<number, number>();
    for (const row of rows) counts.set(labels[row], (counts.get(labels[row]) ?? 0) + 1);
    for (const [label, count] of counts) if (count >= left[label]) return null;
    return counts;
  }

  function move(head: number): void {
    for (const row of members(head)) {
      parts[row] = part;
      left[labels[row]]--;
      taken[labels[row]]++;
    }
  }

  for (const head of order) {
    let gain = 0;
    for (const [label, count] of movable(head) ?? []) {
      const lacking = wanted[label] - taken[label];
      // Relative to the class's size, so that a small class's share counts as much as a large one's.
      gain += (lacking ** 2 - (lacking - count) ** 2) / wanted[label];
    }
    if (gain > 0) move(head);
  }

  // A class whose groups are all too large gives up its smallest, so that it is measured at all.
  for (let label = 0; label < taken.length; label++) {
    if (taken[label] > 0 || left[label] < 2) continue;
    const heads = order.filter((head) => members(head).some((row) => labels[row] === label) && movable(head) !== null);
    if (heads.length > 0) move(heads.reduce((a, b) => (members(b).length < members(a).length ? b : a)));
  }
}
