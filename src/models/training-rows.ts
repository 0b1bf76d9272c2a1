import { fingerprint } from "../data/fingerprints";
import { type Grouping, groupRows } from "../data/groups";
import { type Breathe, finishWithBreaths } from "../data/steps";
import type { TrainingRows } from "./architecture";

export function selectRows({ texts, labels, groups, duplicateGroups }: TrainingRows, rows: Int32Array): TrainingRows {
  return {
    texts: Array.from(rows, (row) => texts[row]),
    labels: rows.map((row) => labels[row]),
    groups: groups && rows.map((row) => groups[row]),
    duplicateGroups: duplicateGroups && rows.map((row) => duplicateGroups[row]),
  };
}

/** Groups the rows by the split's rule. */
export async function groupTrainingRows({ texts, labels, groups }: TrainingRows, breathe: Breathe): Promise<Grouping> {
  return finishWithBreaths(groupRows(await finishWithBreaths(fingerprint(texts), breathe), labels, groups), breathe);
}

/** A vocabulary keeps only terms that occur in two of these groups, so that it discloses no single text. */
export async function getDuplicateGroups(rows: TrainingRows, breathe: Breathe): Promise<Int32Array> {
  return rows.duplicateGroups ?? (await groupTrainingRows(rows, breathe)).duplicateGroups;
}
