import { describe, expect, test } from "vitest";
import { indices } from "../data/random";
import { finish } from "../data/steps";
import { decideClasses } from "../evaluate/decision-rule";
import { selectRows } from "../models/training-rows";
import { outcomeInSteps } from "./compare/outcome";
import { openModel, saveModel } from "./model-file";
import { predictTexts } from "./predict";
import { linkedModelFile, writeLink } from "./share/link";
import { shrinkModel } from "./share/shrink";
import { openSample, startLab, trainOn } from "./testing/lab";
import { sortTestRows } from "./understand/test-rows";

const lab = startLab();
const sample = await openSample();

// One row in seven is positive. Half of the rows are held out, so that the class frequency is measured well.
const rows = indices(sample.texts.length).filter((row) => sample.labels[row] === 0 || row % 6 === 0);
const { texts, labels } = selectRows(sample, rows);
const dataset = { ...sample, texts, labels, roles: Uint8Array.from(rows, (_, row) => [0, 0, 1, 2, 2][row % 5]) };
const countPositives = (classes) => classes.filter((label) => label === 1).length;

describe.each([
  ["auto", { network: false }],
  ["linear", {}],
  ["bayes", {}],
])("%s on imbalanced classes", async (model, settings) => {
  const run = await trainOn(lab, dataset, { model, settings });
  const { probabilities } = run.test;
  const { confusion } = run.report.evaluation;
  const predictedPositives = confusion[0][1] + confusion[1][1];

  test("gives the rare class its frequency as a mean probability, and prefers it as a label", () => {
    const expectedPositives = probabilities.reduce((sum, p, i) => sum + (i % 2) * p, 0);
    expect(Math.abs(expectedPositives / (confusion[1][0] + confusion[1][1]) - 1)).toBeLessThan(0.15);
    expect(predictedPositives).toBeGreaterThan(countPositives(decideClasses({ probabilities }, 2)));
  });

  test("its file, its test rows and a comparison give the labels that its report counts", async () => {
    const classifier = await lab.classifier(openModel(saveModel(run.model, run.report)).model);
    const predictions = await predictTexts(classifier, selectRows(dataset, run.test.rows).texts);
    classifier.dispose();
    expect(predictions.filter(({ label }) => label === "positive")).toHaveLength(predictedPositives);
    expect(countPositives(sortTestRows(dataset, run.test).predicted)).toBe(predictedPositives);
    expect(countPositives(finish(outcomeInSteps(run, dataset)).answers)).toBe(predictedPositives);
  });
});

test("a link carries its model's decision rule", async () => {
  const run = await trainOn(lab, dataset);
  const { packed, report } = await shrinkModel(lab, { ...run, evidence: { ...run, dataset } }, 8000, async () => {});
  const front = { page: { title: "", trends: null }, card: { name: "", classes: dataset.classes, report } };
  const { model } = openModel(await linkedModelFile(await writeLink(front, packed)));
  expect(model.decisionWeights).toEqual(packed.decisionWeights);
  expect(model.decisionWeights[1]).toBeGreaterThan(1.5);
});
