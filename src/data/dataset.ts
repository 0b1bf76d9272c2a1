import type { InputSchema } from "./input-schema";
import type { RowSource } from "./row-source";
import type { DateSummary } from "./summary";

export const ROLES = ["train", "validation", "test"] as const;
export type Role = (typeof ROLES)[number];

export const TEST_SHARE = 0.2;
/** Of the rows that are not test rows. */
export const VALIDATION_SHARE = 0.1;

/** The usable rows of the user's files, in file order. */
export interface Dataset {
  texts: string[];
  /** Indexes `[...classes, ...unseenClasses]`. */
  labels: Int32Array;
  /** What a model learns, in natural order. */
  classes: string[];
  /** Classes that only a separate test file has. */
  unseenClasses: string[];
  /** Indexes `ROLES`, a row. Where no row is a test or validation row, the split holds some out. */
  roles: Uint8Array;
  /** For each row, the first row of the group that the user wants kept on one side of the split. */
  groups?: Int32Array;
  /** The date column that decided `roles`, for a split by date. */
  dateSplit?: Pick<DateSummary, "column" | "order">;
  /**
   * `labels` with the user's corrections, if there are any. A model learns from these, while splits and scores keep to
   * `labels`: a correction made at a model's suggestion must not count as that model being right.
   */
  corrected?: Int32Array;
  /** The rest of each row, where the rows came from files. */
  source?: RowSource;
  inputSchema?: InputSchema;
}

/** Row numbers into a `Dataset`. No row is in two parts. */
export interface Split {
  train: Int32Array;
  validation: Int32Array;
  test: Int32Array;
  /** Test rows whose text training also sees. Only a separate test file or a split by date can make this more than zero. */
  testOverlap: number;
  /** Held-out test rows with a near copy in training. Only texts written to a few templates make this more than zero. */
  testNearCopies: number;
  /** The count of rows that are in no part because a held-out group has a copy of their text. Absent without groups. */
  excludedCopies?: number;
  /** By data set row, an id that copies of a text share. It saves training a second search, and may be absent. */
  duplicateGroups?: Int32Array;
}
