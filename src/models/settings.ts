import { z } from "zod";

type NumberSetting = z.ZodDefault<z.ZodNumber>;

export function wholeNumber(
  initially: number,
  [least, most]: [number, number],
  title: string,
  description: string,
): NumberSetting {
  return z.int().min(least).max(most).default(initially).meta({ title, description });
}

export function dropoutRate(initially: number, title: string, description: string): NumberSetting {
  return z.number().min(0).max(0.9).default(initially).meta({ title, description });
}

export function loopSettings(defaults: {
  epochs: number;
  classBalance: number;
}): Record<"epochs" | "patience" | "classBalance", NumberSetting> {
  return {
    epochs: wholeNumber(defaults.epochs, [1, 1000], "Most epochs", "An epoch is one pass over the training rows."),
    patience: wholeNumber(
      3,
      [1, 1000],
      "Patience",
      "Training ends after this many epochs without a better validation loss.",
    ),
    classBalance: z.number().min(0).max(1).default(defaults.classBalance).meta({
      title: "Class balance",
      description: "At 1 every class weighs the same in the loss, however rare; at 0 every row does.",
    }),
  };
}

export const recurrentUnits = wholeNumber(
  64,
  [1, 512],
  "Recurrent units",
  "The size of a recurrent layer's memory, each way.",
);
