import { z } from "zod";
import { version } from "../../../package.json";
import type { TuningCache } from "../engine";
import { autotune, type Tuning } from "./autotune";
import type { FusedWebgpuBackend } from "./backend";
import { selectValidChoices, TUNING_FAMILIES } from "./tuning-families";

const tuningSchema = z.object({
  kernelChoices: z.record(z.string(), z.string()),
  workPerMillisecond: z.number().positive(),
});

export const UNTUNED: Tuning = { kernelChoices: {}, workPerMillisecond: 1 };

async function loadTuning(cache: TuningCache | undefined, key: string): Promise<Tuning> {
  return tuningSchema.parse(JSON.parse((await cache?.load(key)) ?? ""));
}

/** Tunes a device only if `cache` has no usable result for its adapter, these candidates and this version. */
export async function getTuning(
  backend: FusedWebgpuBackend,
  { vendor, architecture, device, description }: GPUAdapterInfo,
  cache?: TuningCache,
): Promise<Tuning> {
  const candidates = TUNING_FAMILIES.map((family) => family.listCandidates(backend.device));
  const key = JSON.stringify([version, vendor, architecture, device, description, candidates]);
  const cached = await loadTuning(cache, key).catch(() => undefined);
  if (cached) return { ...cached, kernelChoices: selectValidChoices(backend.device, cached.kernelChoices) };
  let tuning = UNTUNED;
  try {
    tuning = await autotune(backend);
    return tuning;
  } finally {
    // If a candidate made the device fail, later starts use the baselines instead of failing in the same way.
    await cache?.save(key, JSON.stringify(tuning)).catch(() => {});
  }
}
