import { z } from "zod";
import { version } from "../../../package.json";
import { type Dataset, ROLES, TEST_SHARE } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { DATE_ORDERS, type InputFile, QUOTINGS, type ReadOptions, SEPARATORS } from "../../data/read-options";
import { BACKEND_NAMES } from "../../ops/engine";
import { hashDataset } from "../data-hash";
import type { RunReport, RunRequest } from "../run";
import { describeRequirement } from "../validation-message";
import { MAX_REPEATS } from "./limits";

const MAX_ROWS = 50;

const settingValue = z.union([z.string(), z.number(), z.boolean()]);

const entry = z.strictObject({
  model: z.string(),
  settings: z.record(z.string(), z.unknown()).default({}),
  /** The row's name, if not the model's. */
  label: z.string().optional(),
});

const fileShape = {
  encoding: z.string().optional(),
  separator: z.enum(SEPARATORS).optional(),
  quoting: z.enum(QUOTINGS).optional(),
  headerLine: z.int().nonnegative().optional(),
  sheet: z.string().optional(),
  textColumns: z.array(z.string()).optional(),
  labelColumn: z.string().optional(),
};

const readOptions: z.ZodType<ReadOptions, ReadOptions> = z.strictObject({
  ...fileShape,
  files: z.record(z.string(), z.strictObject({ ...fileShape, role: z.enum(ROLES).optional() })).optional(),
  labels: z.record(z.string(), z.string().nullable()).optional(),
  minClassRows: z.int().positive().optional(),
  dateColumn: z.string().optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  groupColumn: z.string().optional(),
  splitByDate: z.boolean().optional(),
  dateSplitFile: z.string().optional(),
  corrections: z
    .array(z.strictObject({ file: z.string(), line: z.int(), check: z.int(), label: z.string() }))
    .optional(),
});

const shared = {
  seed: z.int().nonnegative().default(1),
  testShare: z.number().gt(0).lt(1).default(TEST_SHARE),
  backend: z.enum(["auto", ...BACKEND_NAMES]).default("auto"),
  /** Filled in by a run on WebGPU, so that a replay sums in the same order. */
  kernels: z.record(z.string(), z.string()).optional(),
  read: readOptions.default({}),
  /** These two are filled in by a run, and checked by a replay. */
  dataHash: z.string().optional(),
  labVersion: z.string().optional(),
};

/** Seeds count up from `seed`, and each decides a split and a training. */
const repeats = z
  .discriminatedUnion("over", [
    z.strictObject({ over: z.literal("seeds"), count: z.int().min(1).max(MAX_REPEATS) }),
    z.strictObject({ over: z.literal("folds"), count: z.int().min(2).max(MAX_REPEATS) }),
  ])
  .default({ over: "seeds", count: 1 });

export const planSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("run"), entry, ...shared }),
  z.strictObject({ kind: z.literal("leaderboard"), entries: z.array(entry).min(1).max(MAX_ROWS), repeats, ...shared }),
  z.strictObject({ kind: z.literal("ablation"), entry, repeats, ...shared }),
  // A sweep has no repeats: one split's validation rows are another's test rows.
  z.strictObject({
    kind: z.literal("sweep"),
    entry,
    setting: z.string(),
    values: z.array(settingValue).min(2).max(MAX_ROWS),
    ...shared,
  }),
  z.strictObject({
    kind: z.literal("learning-curve"),
    entry,
    /** Of the training rows. All of them are always tried too. */
    shares: z.array(z.number().gt(0).max(1)).min(1).max(MAX_ROWS).default([0.0625, 0.125, 0.25, 0.5, 1]),
    repeats,
    ...shared,
  }),
]);

/** With the data, this decides a run or a comparison. As JSON it is the settings file that the command line replays. */
export type Plan = z.output<typeof planSchema>;

/** The fields that the page's form and the command line's flags set, by path. */
const FIELD_NAMES: Record<string, string> = {
  "": "The settings file",
  entries: "The list of models",
  values: "The list of values",
  shares: "The list of shares",
  "repeats.count": "The number of seeds or folds",
  seed: "The seed",
  testShare: "The test share",
};

/** Fills in the defaults. */
export function checkPlan(input: unknown): Plan {
  const result = planSchema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue.path.join(".");
  throw new InputError(`${FIELD_NAMES[path] ?? `The field "${path}"`} ${describeRequirement(issue)}.`);
}

export function planToJson(plan: Plan): string {
  return `${JSON.stringify(plan, null, 2)}\n`;
}

export function planFromJson(json: string): Plan {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    throw new InputError("The settings are not JSON: give a settings file that the lab wrote.");
  }
  return checkPlan(parsed);
}

/** The plan that repeats one finished run. */
export function planOfRun(report: RunReport, request: Pick<RunRequest, "testShare">, read: ReadOptions): Plan {
  const { model, settings, seed, backend, dataHash, labVersion } = report;
  const { testShare } = request;
  const entry = { model, settings };
  return checkPlan({
    kind: "run",
    entry,
    seed,
    testShare,
    backend: backend.name,
    kernels: backend.kernels,
    read,
    dataHash,
    labVersion,
  });
}

/** Pins the sheet and columns that an earlier version guessed, so that its plan gets the rows that it was saved with. */
export async function migratePlan<Given extends Plan>(plan: Given, files: InputFile[]): Promise<Given> {
  const { migrateReadOptions } = await import("../recover-read-options");
  return { ...plan, read: await migrateReadOptions(files, plan.read, plan) };
}

/** Why a replay's numbers may not be those of the run that wrote the plan. */
export async function replayWarnings(plan: Plan, dataset: Dataset): Promise<string[]> {
  const warnings: string[] = [];
  if (plan.dataHash !== undefined && plan.dataHash !== (await hashDataset(dataset, async () => {}))) {
    warnings.push("The data differs from the data that these settings were saved with, so the numbers will too.");
  }
  if (plan.labVersion !== undefined && plan.labVersion !== version) {
    warnings.push(
      `These settings were saved by version ${plan.labVersion}, not ${version}, so the numbers may differ.`,
    );
  }
  return warnings;
}
