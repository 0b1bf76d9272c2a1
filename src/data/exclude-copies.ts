import type { Split } from "./dataset";

type Parts = Pick<Split, "train" | "validation" | "test" | "excludedCopies">;

/**
 * Leaves each text in one part only, for a split by the user's groups, whose copies may be in several. Test rows take
 * precedence over validation rows, and those over training rows, unless a class would lose all its training rows.
 * `duplicateGroups` and `labels` are indexed by data set row.
 */
export function excludeCopies<Given extends Parts>(
  split: Given,
  duplicateGroups: Int32Array,
  labels: Int32Array,
): Given {
  const parts = [split.train, split.validation, split.test];
  /** By duplicate group, the index in `parts` of the part that keeps it. */
  const owners = new Uint8Array(duplicateGroups.length);
  parts.forEach((rows, part) => {
    for (const row of rows) owners[duplicateGroups[row]] = part;
  });
  const trainedClasses = new Set<number>();
  for (const row of split.train) if (owners[duplicateGroups[row]] === 0) trainedClasses.add(labels[row]);
  for (const row of split.train) if (!trainedClasses.has(labels[row])) owners[duplicateGroups[row]] = 0;

  const kept = parts.map((rows, part) => rows.filter((row) => owners[duplicateGroups[row]] === part));
  const excludedCount = parts.reduce((sum, rows, part) => sum + rows.length - kept[part].length, 0);
  const [train, validation, test] = kept;
  return { ...split, train, validation, test, excludedCopies: (split.excludedCopies ?? 0) + excludedCount };
}
