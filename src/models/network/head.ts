import type * as tf from "@tensorflow/tfjs-core";
import type { z } from "zod";
import { dense } from "../../ops/dense";
import type { Diagram } from "../architecture";
import { dropoutRate, wholeNumber } from "../settings";
import type { Batch } from "./batch";
import { denseWeights } from "./layers";
import type { NetworkSettings, WeightPlan, Weights } from "./network";

// How every network ends: dense, ReLU, dropout, and a dense layer onto the classes.

interface HeadSettings {
  denseUnits: number;
  dropout: number;
}

type HeadWeight = "hidden" | "output";

export function headSettings(denseUnits: number): Record<keyof HeadSettings, z.ZodDefault<z.ZodNumber>> {
  return {
    denseUnits: wholeNumber(denseUnits, [1, 1024], "Dense units", "The width of the last hidden layer."),
    dropout: dropoutRate(0.2, "Dropout", "The share of a dense layer's units hidden in each training step."),
  };
}

export function headStages({ denseUnits, output }: HeadSettings & Pick<NetworkSettings, "output">): Diagram {
  return [
    [{ title: "Dense", detail: `${denseUnits} units, ReLU` }],
    [{ title: output === "sigmoid" ? "Sigmoid" : "Softmax", detail: "one output a class" }],
  ];
}

export function headWeights(
  inputs: number,
  { denseUnits }: HeadSettings,
  classes: number,
): Record<HeadWeight, WeightPlan> {
  return { hidden: denseWeights(inputs, denseUnits), output: denseWeights(denseUnits, classes) };
}

/** [B, inputs] -> [B, C] logits. */
export function head(
  summary: tf.Tensor2D,
  w: Weights<HeadWeight>,
  batch: Batch,
  { dropout }: HeadSettings,
): tf.Tensor2D {
  return dense(dense(summary, w.hidden, { relu: true, dropout: batch.dropout(dropout) }), w.output);
}
