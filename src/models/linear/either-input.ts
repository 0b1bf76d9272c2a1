import type { z } from "zod";
import { tfidfOrVectorSettings } from "../vectors/settings";
import type { TermKinds } from "./features";
import type { RowInput } from "./input";
import { tfidfSettings } from "./settings";
import { tfidfInput } from "./tfidf-input";
import { vectorInput } from "./vector-input";

export const eitherSettings = { ...tfidfOrVectorSettings, ...tfidfSettings };

type Settings = z.infer<z.ZodObject<typeof eitherSettings>>;

/** TF-IDF or mean word vectors, as the `features` setting says. */
export function eitherInput(kinds: TermKinds): RowInput<Settings> {
  const inputs = { tfidf: tfidfInput(kinds), vectors: vectorInput };
  return {
    fit: (job, weightsAFeature) => inputs[job.settings.features].fit(job, weightsAFeature),
    open: (state, settings) => inputs[settings.features].open(state, settings),
    stages: (settings) => inputs[settings.features].stages(settings),
  };
}
