import { z } from "zod";
import type { ColumnSetting } from "../../data/carry-options";
import type { ReadOptions } from "../../data/read-options";

/** Choices that do not apply to the data as it is now read. Undoing the change that disabled one restores it. */
export interface InactiveOptions {
  suspended?: ColumnSetting[];
  /** The label mappings of earlier label columns. */
  labelsByColumn?: Record<string, ReadOptions["labels"]>;
  /** The class that each dropped label was mapped to. */
  droppedClassNames?: Record<string, string>;
}

const isObject = (value: unknown): boolean => z.looseObject({}).safeParse(value).success;
/** The reader checks each option as it uses it. */
const readOptions = z.custom<ReadOptions>(isObject);
const count = z.int().nonnegative();
const share = z.number().min(0).max(1);

/** A data set in the library, and one way of reading it. */
const dataRef = z.object({ id: z.string(), options: readOptions });

const common = {
  id: z.string(),
  /** The user can change it. */
  name: z.string(),
  savedAt: z.number(),
  /** The SHA-256 of each file that it needs. */
  files: z.array(z.string()),
  bytes: count,
};
const madeFromData = { ...common, source: z.string(), data: dataRef.optional() };

/** What the library lists. Whatever is large lies beside it, as its files and contents. */
export const itemSchema = z.discriminatedUnion("kind", [
  z.object({
    ...common,
    kind: z.literal("data"),
    fileNames: z.array(z.string()),
    options: readOptions,
    inactive: z.custom<InactiveOptions>(isObject).optional(),
    /** The version whose guesses complete `options`. Absent from records of 0.2.0 until they are migrated. */
    labVersion: z.string().optional(),
    isSample: z.boolean(),
    address: z.string().optional(),
    rows: count,
    classes: count,
  }),
  z.object({
    ...madeFromData,
    kind: z.literal("model"),
    fileName: z.string(),
    classes: z.array(z.string()),
    /** Absent for a pretrained classifier that was never tested. */
    macroF1: share.optional(),
    seed: z.number(),
    replay: z.object({ testShare: share.optional(), read: readOptions }).optional(),
  }),
  z.object({ ...madeFromData, kind: z.literal("run"), epochs: count }),
  z.object({ ...madeFromData, kind: z.literal("comparison"), done: count, rows: count, finished: z.boolean() }),
  z.object({
    ...common,
    kind: z.enum(["report", "test", "vectors"]),
    fileNames: z.array(z.string()),
    description: z.string(),
    /** The model that scored it. */
    modelId: z.string().optional(),
  }),
]);

export type DataRef = z.infer<typeof dataRef>;
export type Item = z.infer<typeof itemSchema>;
export type ItemOf<Kind extends Item["kind"]> = Item & { kind: Kind };
/** A scored file with its report, a test on another file, or a file of word vectors. */
export type AttachmentKind = Extract<Item, { description: string }>["kind"];

export interface Listing {
  /** Newest first. */
  items: Item[];
  /** The ids of records that this version cannot read. */
  unreadable: string[];
}
