import { z } from "zod";
import { inputSchemaValidator } from "../data/input-schema";
import { BACKEND_NAMES } from "../ops/engine";
import { ENDINGS } from "../train/progress";
import { baselineSchema } from "./drift/baseline-schema";
import type { RunReport } from "./run";

const count = z.int().nonnegative();
const share = z.number().min(0).max(1);
const score = z.object({ value: share, low: share, high: share });
/** JSON writes NaN as null, and a mean or rate over no rows must not make a model unreadable. */
const measured = z
  .number()
  .nullable()
  .transform((value) => value ?? Number.NaN);

const evaluationSchema = z
  .object({
    classes: z.array(z.string()),
    confusion: z.array(z.array(count)),
    accuracy: score,
    macroF1: score,
    majority: z.object({ label: z.string(), accuracy: share, macroF1: share }),
    perClass: z.array(z.object({ label: z.string(), precision: share, recall: share, f1: share, support: count })),
  })
  .refine(({ classes, confusion, perClass }) =>
    [perClass, confusion, ...confusion].every((list) => list.length === classes.length),
  );

const curvePointSchema = z.object({
  member: z.string().optional(),
  epoch: z.number(),
  loss: measured,
  accuracy: measured,
  validationLoss: measured.optional(),
  validationAccuracy: measured.optional(),
});

const figures = z.object({ bytes: count, textsPerSecond: measured, macroF1: score, accuracy: score });
const gain = z.object({ value: z.number(), margin: z.number(), p: share, real: z.boolean() });
const distilledSchema = z.object({
  teacher: z.string(),
  texts: count,
  figures: z
    .object({
      teacher: figures,
      student: figures,
      link: figures.nullable(),
      alone: figures,
      aloneLink: figures.nullable(),
      gain,
      conclusion: z.string(),
    })
    .optional(),
});

const backendSchema = z.object({
  name: z.enum(BACKEND_NAMES),
  detail: z.string(),
  reason: z.string(),
  kernels: z.record(z.string(), z.string()).optional(),
});

export const runReportSchema: z.ZodType<RunReport> = z.object({
  model: z.string(),
  settings: z.record(z.string(), z.unknown()),
  seed: z.number(),
  backend: backendSchema,
  scoringBackend: backendSchema.optional(),
  dataHash: z.string(),
  labVersion: z.string(),
  rows: z.object({
    train: count,
    validation: count,
    test: count,
    testOverlap: count,
    testNearCopies: count,
    excludedCopies: count.optional(),
  }),
  parameters: count,
  seconds: measured,
  predictionSeconds: measured,
  training: z.object({
    curve: z.array(curvePointSchema),
    bestEpoch: z.number(),
    rowsPerSecond: measured,
    endedBy: z.enum(ENDINGS),
    members: z.array(z.object({ name: z.string(), share, bestEpoch: z.number() })).optional(),
    notices: z.array(z.string()).optional(),
  }),
  evaluation: evaluationSchema,
  inputSchema: inputSchemaValidator.optional(),
  baseline: baselineSchema.optional(),
  distilled: distilledSchema.optional(),
});
