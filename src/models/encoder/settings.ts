import { z } from "zod";
import type { LoopSettings } from "../architecture";
import { loopSettings, wholeNumber } from "../settings";

export const MOST_TOKENS = 512;

export const MODES = ["frozen", "top", "full"] as const;
export type Mode = (typeof MODES)[number];

export interface EncoderSettings extends LoopSettings {
  checkpoint: string;
  mode: Mode;
  topLayers: number;
  trainEmbeddings: boolean;
  learningRate: number;
  batchSize: number;
  maxTokens: number;
  keep: "best" | "last";
}

export type EncoderDefaults = Omit<EncoderSettings, "mode" | "topLayers" | "maxTokens" | "patience" | "classBalance">;

export function encoderSettings(defaults: EncoderDefaults): z.ZodType<EncoderSettings> {
  return z.object({
    mode: z.enum(MODES).default("full").meta({
      title: "Mode",
      description:
        "Frozen reads each text once and trains only a head: quickest, and the way for a few dozen labels. Top also trains the last layers. Full trains them all, and scores best.",
    }),
    checkpoint: z.string().trim().min(1).max(1000).default(defaults.checkpoint).meta({
      title: "Checkpoint",
      description: "The pretrained BERT, RoBERTa or DistilBERT to start from.",
    }),
    ...loopSettings({ epochs: defaults.epochs, classBalance: 0.5 }),
    keep: z.enum(["best", "last"]).default(defaults.keep).meta({
      title: "Weights to keep",
      description: "Those with the least validation loss, or the last, which have settled as the learning rate fell.",
    }),
    topLayers: wholeNumber(2, [1, 96], "Top layers", "How many of the last layers the top mode trains."),
    trainEmbeddings: z.boolean().default(defaults.trainEmbeddings).meta({
      title: "Train the embeddings",
      description: "Whether the full mode also trains the vectors of tokens and positions.",
    }),
    learningRate: z.number().min(1e-7).max(1).default(defaults.learningRate).meta({
      title: "Learning rate",
      description: "The size of AdamW's steps. It rises to this over the first tenth of training, then falls to zero.",
    }),
    batchSize: wholeNumber(
      defaults.batchSize,
      [1, 1024],
      "Batch size",
      "The most rows in a training step. Small data gets smaller steps, so that there are enough of them.",
    ),
    maxTokens: wholeNumber(256, [4, MOST_TOKENS], "Most tokens", "Word pieces past this many are not read."),
  });
}
