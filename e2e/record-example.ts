// Records the first screen's example from a real run on the sample: `npx tsx e2e/record-example.ts`, after a build.
import { readFileSync, writeFileSync } from "node:fs";
import { nodePlatform } from "../src/cli/node-platform";
import { explainText } from "../src/lab/explain";
import { openData } from "../src/lab/inspect";
import { Lab } from "../src/lab/lab";
import { RunControl } from "../src/lab/run";

const TEXTS = [
  "Slow service, but the food was absolutely wonderful!",
  "Nice screen, shame about the terrible battery.",
  "I did not enjoy a single minute of this film.",
];

const { dataset } = await openData([{ name: "sample.csv", bytes: readFileSync("public/generated/sample.csv") }]);
const lab = new Lab(nodePlatform());
const request = { model: "bilstm", settings: {}, seed: 1, backend: "cpu" } as const;
const { model, report } = await lab.train(dataset, request, new RunControl(), () => {});
const classifier = await lab.classifier(model);
const examples = [];
for (const text of TEXTS) {
  const { tokens, classes, prediction } = await explainText(classifier, text);
  examples.push({ text, tokens, classes, label: prediction.label, probabilities: prediction.probabilities });
}
lab.dispose();

const { curve, bestEpoch } = report.training;
const validated = curve.filter((point) => point.validationAccuracy !== undefined && point.epoch <= bestEpoch);
const recording = {
  testAccuracy: report.evaluation.accuracy.value,
  curve: validated.map(({ epoch, validationAccuracy }) => [epoch, validationAccuracy]),
  examples,
};
const rounded = (_key: string, value: unknown): unknown =>
  typeof value === "number" ? Number(value.toFixed(3)) : value;
writeFileSync("src/ui/start/recording.json", `${JSON.stringify(recording, rounded)}\n`);
