import { expect, test } from "vitest";
import { createStubClassifier } from "../../models/testing/stub-classifier";
import { predictTexts } from "../predict";
import { OutputCache } from "./output-cache";

const CALLS = [Array.from({ length: 300 }, (_, n) => "x".repeat(n + 1)), ["last", "call"]];

/** Returns the predictions, the cache, and the number of texts that reached the model. */
async function runPass(calls, earlier?, modelId = "model-a") {
  let predictedCount = 0;
  const model = createStubClassifier({
    classes: ["short", "long"],
    predict(texts) {
      predictedCount += texts.length;
      return Float32Array.from(texts.flatMap(({ length }) => [1 / length, 1 - 1 / length]));
    },
    read: (text) => ({ tokens: [{ text, start: 0, end: text.length }], known: text.length % 2, unreadFrom: null }),
  });
  const cache = new OutputCache(model, modelId, earlier);
  const predictions = [];
  for (const texts of calls) predictions.push(...(await predictTexts(cache.getClassifier(), texts)));
  return { predictions, predictedCount, cached: cache.getOutputs() };
}

const first = await runPass(CALLS);

test("a second pass gives the same predictions without running the model", async () => {
  const second = await runPass(CALLS, first.cached);
  expect([first.predictedCount, second.predictedCount]).toEqual([302, 0]);
  expect(second.predictions).toEqual(first.predictions);
  expect((await runPass(CALLS, second.cached)).predictedCount).toBe(0);
});

test("other texts, another model and damaged outputs are predicted again", async () => {
  expect((await runPass([CALLS[0], ["las", "tcall"]], first.cached)).predictedCount).toBe(2);
  expect((await runPass(CALLS, first.cached, "model-b")).predictedCount).toBe(302);
  const bytes = new Uint8Array(await first.cached.outputs.arrayBuffer());
  bytes[9] ^= 1;
  const repaired = await runPass(CALLS, { ...first.cached, outputs: new Blob([bytes.subarray(0, -1)]) });
  expect(repaired).toMatchObject({ predictedCount: 302, predictions: first.predictions });
});
