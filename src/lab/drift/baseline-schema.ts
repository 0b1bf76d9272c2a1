import { z } from "zod";
import { type Baseline, MAX_SOURCES } from "./baseline";
import { FAMILIAR_WORDS_LENGTH } from "./familiar-words";
import { MAX_COUNTERS } from "./overlap-sketch";

const spread = z.object({
  count: z.int().nonnegative(),
  mean: z.number().min(0).max(20),
  variance: z.number().min(0).max(400),
});

export const baselineSchema: z.ZodType<Baseline> = z.object({
  familiarWords: z.hex().length(FAMILIAR_WORDS_LENGTH),
  unfamiliar: spread,
  logLength: spread.optional(),
  sources: z
    .array(z.object({ unfamiliar: spread, logLength: spread }))
    .max(MAX_SOURCES)
    .optional(),
  overlapSketch: z.array(z.int()).max(MAX_COUNTERS),
  confidence: spread,
});
