import { type Dataset, ROLES, type Split } from "../../data/dataset";
import type { LabelledTexts } from "../../models/architecture";

interface Rows {
  dataset: Dataset;
  split: Split;
  taught?: LabelledTexts;
}

/** All that a model trained on: the texts that a teacher labelled, if any, follow the data as more training rows. */
export function withTaught<Given extends Rows>(rows: Given): Given {
  const { dataset, split, taught } = rows;
  if (!taught) return rows;
  const { texts, labels, corrected, roles, groups, classes, unseenClasses } = dataset;
  const joined = (first: Int32Array, more: Iterable<number>): Int32Array => Int32Array.from([...first, ...more]);
  const added = taught.texts.map((_, row) => texts.length + row);
  return {
    ...rows,
    taught: undefined,
    dataset: {
      classes,
      unseenClasses,
      groups: groups && joined(groups, added),
      texts: texts.concat(taught.texts),
      labels: joined(labels, taught.labels),
      corrected: corrected && joined(corrected, taught.labels),
      roles: Uint8Array.from([...roles, ...added.map(() => ROLES.indexOf("train"))]),
    },
    split: {
      ...split,
      train: joined(split.train, added),
      // The taught texts hold no copies: `siftUnlabelled` has removed them.
      duplicateGroups: split.duplicateGroups && joined(split.duplicateGroups, added),
    },
  };
}
