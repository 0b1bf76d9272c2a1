import { expect, test } from "vitest";
import { measureFaithfulness } from "../explain/testing/faithfulness";
import { explainText } from "./explain";
import { openSample, startLab, trainOn } from "./testing/lab";

const lab = startLab();
const dataset = await openSample();

async function trained(model, settings) {
  const run = await trainOn(lab, dataset, { model, settings });
  const texts = Array.from(run.test.rows, (row) => dataset.texts[row]);
  return { classifier: await lab.classifier(run.model), texts };
}

test("on a linear model the top words agree with exact leave-one-out effects, and between seeds", async () => {
  const { classifier, texts } = await trained("linear", {});
  const found = await measureFaithfulness(classifier, texts, 15);
  expect(found.sameTopWord).toBeGreaterThan(0.7);
  expect(found.sharedWithLeaveOneOut).toBeGreaterThan(3.8);
  expect(found.sameSign).toBeGreaterThan(0.9);
  expect(found.sharedBetweenSeeds).toBeGreaterThanOrEqual(4);
});

test("on a BiLSTM the top three words matter far more than three at random, and drafts change nothing", async () => {
  const { classifier, texts } = await trained("bilstm", { epochs: 2, batchSize: 16, learningRate: 0.003 });
  const found = await measureFaithfulness(classifier, texts, 8);
  expect(found.fallWithoutTop).toBeGreaterThan(0.25);
  expect(found.fallWithoutTop).toBeGreaterThan(3 * found.fallWithoutRandom);
  expect(found.sharedBetweenSeeds).toBeGreaterThanOrEqual(4);

  const text = "The wait was slow and the room was loud, but the food was delicious and our waiter was great!";
  const asOnThePage = await explainText(classifier, text, { onDraft() {}, async breathe() {} });
  expect(asOnThePage).toEqual(await explainText(classifier, text));
});
