import { expect, test } from "vitest";
import { openSample, sliceOf, startLab, trainOn } from "../testing/lab";
import { crossDomain } from "./cross-domain";

const lab = startLab();

test("rows that the model trained on never make it look better on another file", async () => {
  const sample = await openSample();
  const own = sliceOf(sample, 0, 300);
  const { model, report } = await trainOn(lab, own);
  const classifier = await lab.classifier(model);
  const evaluateOn = (other, trainedOn?) =>
    crossDomain(classifier, report, other, { breathe: async () => {}, trainedOn });

  for (const trainedOn of [own, undefined]) {
    expect((await evaluateOn(own, trainedOn)).conclusion).toMatch(/trained on, .* says nothing about new texts/);
  }
  expect((await evaluateOn(sliceOf(sample, 0, 200))).conclusion).not.toMatch(/really better/);

  const unseenOnly = await evaluateOn(sliceOf(sample, 2000, 2100), own);
  const keepRow = (_, row) => row < 300 || (row >= 2000 && row < 2100);
  const [texts, labels, roles] = [sample.texts, sample.labels, sample.roles].map((column) => column.filter(keepRow));
  const mixed = await evaluateOn({ ...sample, texts, labels, roles }, own);
  expect(mixed).toMatchObject({ rows: unseenOnly.rows, overlap: 400 - unseenOnly.rows });
  expect(mixed.evaluation.confusion).toEqual(unseenOnly.evaluation.confusion);
  classifier.dispose();
});
