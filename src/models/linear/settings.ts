import { z } from "zod";
import { textSettings } from "../../text/settings";
import { loopSettings, wholeNumber } from "../settings";

type NumberSetting = z.ZodDefault<z.ZodNumber>;

export function costSetting(initially: number): NumberSetting {
  return z.number().min(0.001).max(100).default(initially).meta({
    title: "Cost of errors (C)",
    description: "Higher fits the training rows more closely; lower is smoother.",
  });
}

/** The loop's settings, for a model that is whole after one pass. */
export function onePassSettings(classBalance: number): ReturnType<typeof loopSettings> {
  const { epochs, patience, ...rest } = loopSettings({ epochs: 1, classBalance });
  const description = "This model is whole after one pass, so this changes nothing.";
  return {
    epochs: epochs.meta({ ...epochs.meta(), description }),
    patience: patience.meta({ ...patience.meta(), description }),
    ...rest,
  };
}

const { punctuation } = textSettings.shape;

export const tfidfSettings = {
  maxFeatures: wholeNumber(
    500_000,
    [100, 2_000_000],
    "Most features",
    "Keeps the TF-IDF terms that are in most texts.",
  ),
  topFeatures: z.int().min(0).max(2_000_000).default(0).meta({
    title: "Feature selection",
    description: "Keeps this many TF-IDF terms, those with the most mutual information with the label; 0 keeps all.",
    off: 0,
  }),
  ...textSettings.shape,
  // A comma costs these models nothing, where it lengthens a network's sequence, and all marks together tell a little.
  punctuation: punctuation
    .unwrap()
    .default("keep")
    .meta({ ...punctuation.meta() }),
};
