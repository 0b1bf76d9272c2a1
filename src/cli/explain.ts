import type { Command } from "commander";
import type { ClassExplanation, Explanation } from "../lab/explain";
import { InputError } from "../lab/inspect";
import type { Prediction } from "../lab/predict";
import { createBackendOption, type DeviceFlags } from "./device-options";
import { type Classifier, withClassifier } from "./model-file";
import { emit, jsonLine, print, tableLines } from "./terminal";
import { wholeNumber } from "./whole-number";

interface ExplainFlags extends DeviceFlags {
  class?: string;
  samples?: number;
  seed?: number;
  json?: boolean;
}

const LIMITS = { "long-text": "the text is very long", "slow-model": "the model is slow" };

function headline({ label, verdict }: Prediction): string {
  if (verdict === "cannot-judge") return "Cannot judge: the model knows almost none of this text.";
  return `Prediction: ${label}${verdict === "unsure" ? " (unsure)" : ""}`;
}

function toJson({ prediction, tokens, classes, backend, ...rest }: Explanation, shown: ClassExplanation): object {
  return {
    label: shown.label,
    tokens: tokens.map((token, i) => ({ ...token, weight: shown.weights[i] })),
    fit: shown.fit,
    intercept: shown.intercept,
    predicted: prediction.label,
    probabilities: Object.fromEntries(classes.map(({ label }, c) => [label, prediction.probabilities[c]])),
    verdict: prediction.verdict,
    unreadFrom: prediction.unreadFrom,
    ...rest,
    backend: backend.name,
    backendDetail: backend.detail,
  };
}

function toLines(explanation: Explanation, shown: ClassExplanation): string[] {
  const { prediction, tokens, classes, unit, reason, samples, limitedBy } = explanation;
  const lines = [
    headline(prediction),
    ...tableLines(classes.map(({ label }, c) => [`  ${label}`, prediction.probabilities[c].toFixed(3)])),
  ];
  if (classes.length === 2) lines.push("The model knows these two classes only, and has no neutral.");
  if (prediction.unreadFrom !== null) lines.push(`It read only the first ${prediction.unreadFrom} characters.`);
  if (reason) return [...lines, "", reason];
  const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero", minimumFractionDigits: 3 });
  return [
    ...lines,
    "",
    `A positive weight supports "${shown.label}". Each belongs to ${unit === "word" ? "a word, wherever it occurs" : "a whole passage, as the text is long"}.`,
    ...tableLines(tokens.map(({ text }, i) => [`  ${text}`, signed.format(shown.weights[i])])),
    `Intercept ${shown.intercept.toFixed(3)}; fit (R²) ${shown.fit.toFixed(2)}.`,
    ...(limitedBy ? [`LIME drew only ${samples} samples, as ${LIMITS[limitedBy]}: --samples draws more.`] : []),
  ];
}

async function explain(classifier: Classifier, text: string, flags: ExplainFlags): Promise<void> {
  if (flags.class !== undefined && !classifier.classes.includes(flags.class)) {
    throw new InputError(`The model has no class "${flags.class}": choose from ${classifier.classes.join(", ")}.`);
  }
  const { explainText } = await import("../lab/explain");
  const explanation = await explainText(classifier, text, { samples: flags.samples, seed: flags.seed });
  const shown = explanation.classes[classifier.classes.indexOf(flags.class ?? explanation.prediction.label)];
  if (flags.json) emit(jsonLine(toJson(explanation, shown)));
  else print(toLines(explanation, shown));
}

export function addExplainCommand(program: Command): void {
  program
    .command("explain")
    .description("show which words lead a model to its prediction (LIME)")
    .argument("<model>", "a model file saved by train --out or by the page")
    .argument("<text>", "the text; put -- before one that starts with a dash")
    .option("--class <name>", "the class to explain (default: the predicted one)")
    .option(
      "--samples <number>",
      "how many variants of the text to draw (default: 5000, and fewer for a slow model)",
      wholeNumber(0),
    )
    .option("--seed <number>", "the seed for drawing them (default: 1)", wholeNumber(0))
    .addOption(createBackendOption())
    .option("--json", "print JSON")
    .action((model: string, text: string, flags: ExplainFlags) =>
      withClassifier(model, (classifier) => explain(classifier, text, flags), flags),
    );
}
