import type * as tf from "@tensorflow/tfjs-core";
import { z } from "zod";
import type { Random } from "../../data/random";
import { type TextSettings, textSettings } from "../../text/settings";
import type { Architecture, LearningJob, LoopSettings, ModelState, Reading } from "../architecture";
import { loopSettings, wholeNumber } from "../settings";
import type { Batch, EncodedTexts } from "./batch";

export interface NetworkSettings extends LoopSettings, TextSettings {
  learningRate: number;
  batchSize: number;
  /** False keeps an embedding as it started. */
  trainVectors?: boolean;
  output?: "softmax" | "sigmoid";
}

/** A network's schema: the loop's settings, then its own, then the text pipeline's. */
export function networkSettings<Own extends z.ZodRawShape>(
  defaults: { batchSize: number },
  own: Own,
): z.ZodType<NetworkSettings & z.infer<z.ZodObject<Own>>> {
  return z.object({
    // Full balance makes a network overshoot on rare classes: it costs 0.01 to 0.1 of macro-F1.
    ...loopSettings({ epochs: 100, classBalance: 0.5 }),
    learningRate: z.number().min(1e-6).max(1).default(0.001).meta({
      title: "Learning rate",
      description: "The size of Adam's steps. It halves whenever the validation loss stalls for an epoch.",
    }),
    batchSize: wholeNumber(defaults.batchSize, [1, 1024], "Batch size", "Rows in each training step."),
    ...own,
    ...textSettings.shape,
  }) as z.ZodType<NetworkSettings & z.infer<z.ZodObject<Own>>>;
}

/** A part of a network, which is there unless it is switched off. */
export function partSetting(title: string, description: string): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(true).meta({ title, description, off: false });
}

/** Turns texts into rows of the network's table. */
export interface Encoder {
  tableShape: [rows: number, width: number];
  /** The most tokens of a text that it reads, if there is a limit. */
  maxTokens?: number;
  /** Passing each text's `words` avoids tokenising it again. */
  encode(texts: readonly string[], words?: string[][]): EncodedTexts;
  read(text: string): Reading;
}

/** How a network takes text in. */
export interface NetworkInput<Settings> {
  /** Learns what it needs from the training texts, and gives the table's starting values. */
  fit(job: LearningJob<Settings>, random: Random): Promise<{ state: ModelState; table: Float32Array }>;
  open(state: ModelState, settings: Settings): Encoder;
  /** The settings with any size that fitting decided. The network's weights and forward pass get these. */
  settle?<All extends Settings>(state: ModelState, settings: All): All;
}

export interface WeightPlan {
  shape: number[];
  initial(random: Random): Float32Array;
}

/** The tensors for some plans: a recurrent layer's has three axes, and all others two. */
export type Weights<Name extends string> = Record<Name | "table", tf.Tensor2D>;

export interface Network<Settings extends NetworkSettings = NetworkSettings, Name extends string = string>
  extends Pick<Architecture<Settings>, "id" | "name" | "summary" | "settings" | "diagram"> {
  input: NetworkInput<Settings>;
  /** Every weight but the table, which the input brings. */
  weights(settings: Settings, classes: number): Record<Name, WeightPlan>;
  /** Logits, [B, C]. `w.table` has just the rows that the batch uses, and `batch.ids` count in those. */
  forward(w: Weights<Name>, batch: Batch, settings: Settings): tf.Tensor2D;
}
