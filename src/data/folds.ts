import { type Dataset, ROLES, type Split } from "./dataset";
import { excludeCopies } from "./exclude-copies";
import { fingerprint } from "./fingerprints";
import { groupRows } from "./groups";
import { InputError } from "./input-error";
import { indices, seededRandom, shuffle } from "./random";
import { splitInSteps } from "./split";
import { ROWS_A_STEP, type Steps } from "./steps";
import { countOf, quote } from "./wording";

const TRAIN = ROLES.indexOf("train");
const TEST = ROLES.indexOf("test");

/** Gives each row's fold. The largest groups go first, each to the fold that has least of its classes. */
function* deal(
  { labels, classes }: Pick<Dataset, "labels" | "classes">,
  groups: Int32Array,
  count: number,
  seed: number,
): Steps<Uint8Array> {
  const members = new Map<number, number[]>();
  const classRows = new Int32Array(classes.length);
  groups.forEach((head, row) => {
    if (!members.has(head)) members.set(head, []);
    members.get(head)?.push(row);
    classRows[labels[row]]++;
  });
  const queue = shuffle([...members.values()], seededRandom(seed, "folds")).sort((a, b) => b.length - a.length);
  const folds = Array.from({ length: count }, (_, id) => ({ id, rows: 0, held: new Int32Array(classes.length) }));
  const foldOf = new Uint8Array(labels.length);
  for (const [turn, rows] of queue.entries()) {
    const loads = folds.map(({ held }) =>
      rows.reduce((sum, row) => sum + held[labels[row]] / classRows[labels[row]], 0),
    );
    const fold = folds.reduce((best, next) =>
      (loads[next.id] - loads[best.id] || next.rows - best.rows) < 0 ? next : best,
    );
    fold.rows += rows.length;
    for (const row of rows) {
      foldOf[row] = fold.id;
      fold.held[labels[row]]++;
    }
    if (turn % ROWS_A_STEP === 0) yield;
  }
  return foldOf;
}

function requireDividedClasses({ labels, classes }: Dataset, foldOf: Uint8Array): void {
  const foldsOf = classes.map(() => new Set<number>());
  labels.forEach((label, row) => {
    foldsOf[label].add(foldOf[row]);
  });
  const lone = classes.find((_, label) => foldsOf[label].size === 1);
  if (lone !== undefined) {
    throw new InputError(
      `All rows of ${quote(lone)} are one group, which folds cannot divide: repeat over seeds instead.`,
    );
  }
}

function countGroups(groups: Int32Array): number {
  return groups.reduce((count, head, row) => count + Number(head === row), 0);
}

/** Splits in which every row is a test row once: stratified, seeded, and with copies of a text in one fold. */
export function* foldsInSteps(dataset: Dataset, count: number, seed: number): Steps<Split[]> {
  if (dataset.roles.some((role) => role !== TRAIN)) {
    throw new InputError("This data brings its own test or validation rows, which folds would mix: repeat over seeds.");
  }
  const { families, groups, duplicateGroups } = yield* groupRows(
    yield* fingerprint(dataset.texts),
    dataset.labels,
    dataset.groups,
  );
  const groupCount = countGroups(groups);
  if (groupCount < count) {
    throw new InputError(
      `The rows make only ${countOf(groupCount, "separate group")}: choose no more folds than that.`,
    );
  }
  const foldOf = yield* deal(dataset, groups, count, seed);
  requireDividedClasses(dataset, foldOf);
  const splits: Split[] = [];
  for (let fold = 0; fold < count; fold++) {
    const roles = foldOf.map((own) => (own === fold ? TEST : TRAIN));
    let split = yield* splitInSteps({ ...dataset, roles }, { seed: seed + fold });
    if (dataset.groups) split = { ...excludeCopies(split, duplicateGroups, dataset.labels), testOverlap: 0 };
    const trained = new Set(split.train.map((row) => families[row]));
    splits.push({ ...split, testNearCopies: split.test.filter((row) => trained.has(families[row])).length });
  }
  return splits;
}

/** Each fold is this many piles, so that one pile of the next fold is a small set of validation rows. */
const PILES_A_FOLD = 4;

/**
 * Splits of some of the rows, for out-of-fold predictions: each row is a test row once, and its copies with it.
 * A fold learns from at most `mostRows` of the others.
 */
export function* outOfFoldSplits(
  dataset: Dataset,
  rows: Int32Array,
  { count, mostRows, seed }: { count: number; mostRows: number; seed: number },
): Steps<Split[]> {
  const { classes, groups: userGroups } = dataset;
  const labels = rows.map((row) => dataset.labels[row]);
  const prints = yield* fingerprint(Array.from(rows, (row) => dataset.texts[row]));
  const { groups, duplicateGroups } = yield* groupRows(
    prints,
    labels,
    userGroups && rows.map((row) => userGroups[row]),
  );
  const piles = count * PILES_A_FOLD;
  if (countGroups(groups) < piles) {
    throw new InputError(`Checking labels takes at least ${piles} different texts or groups to train on; add more.`);
  }
  const pileOf = yield* deal({ labels, classes }, groups, piles, seed);
  const random = seededRandom(seed, "fold rows");
  const toRows = (part: Int32Array): Int32Array => part.map((i) => rows[i]);
  const atMost = (part: Int32Array): Int32Array => shuffle(toRows(part), random).slice(0, mostRows).sort();
  const all = indices(rows.length);
  return Array.from({ length: count }, (_, fold) => {
    const heldOut = (fold + 1) % count;
    const assigned = {
      train: all.filter((i) => pileOf[i] % count !== fold && pileOf[i] !== heldOut),
      validation: all.filter((i) => pileOf[i] === heldOut),
      test: all.filter((i) => pileOf[i] % count === fold),
    };
    const { train, validation } = excludeCopies(assigned, duplicateGroups, labels);
    return {
      train: atMost(train),
      validation: atMost(validation),
      test: toRows(assigned.test),
      testOverlap: 0,
      testNearCopies: 0,
    };
  });
}

/**
 * A share of each class's training rows, and at least one. With one seed, a larger share contains a smaller.
 * The validation rows shrink alike, as they are labels too and some models learn from them.
 */
export function shareOfTraining({ labels }: Dataset, split: Split, share: number, seed: number): Split {
  function shareOf(rows: Int32Array): Int32Array {
    const counts: number[] = [];
    for (const row of rows) counts[labels[row]] = (counts[labels[row]] ?? 0) + 1;
    const left = counts.map((count) => Math.max(1, Math.round(count * share)));
    return shuffle(rows.slice(), seededRandom(seed, "shares"))
      .filter((row) => left[labels[row]]-- > 0)
      .sort();
  }
  return { ...split, train: shareOf(split.train), validation: shareOf(split.validation) };
}

/**
 * A split whose test rows are this one's validation rows. It holds out validation rows of its own, as a model stops,
 * calibrates and may refit on those, and a score on them would flatter it.
 */
export function* innerSplitInSteps(dataset: Dataset, outer: Split, seed: number): Steps<Split> {
  const roles = dataset.roles.map(() => TEST);
  for (const row of outer.train) roles[row] = TRAIN;
  const { train, validation } = yield* splitInSteps({ ...dataset, roles }, { seed });
  return { train, validation, test: outer.validation, testOverlap: 0, testNearCopies: 0 };
}
