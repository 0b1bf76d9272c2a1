import { expect, test } from "vitest";
import { ENGINE_NAMES, engineNamed } from "../testing/engines";
import { expectClose, randomValues } from "../testing/parity";
import { startWord2Vec } from "./index";
import { word2vecReference } from "./reference";

test("two steps of the reference, worked by hand", async () => {
  const model = word2vecReference(Float32Array.of(2, 0, 0), { width: 1, negatives: 1 });
  // The first step moves only the output vectors, to +1 and -1. The second finds scores of +2 and -2.
  model.learn(Int32Array.of(1, 0, 1, 2, 1, 0, 1, 2), 1);
  expect((await model.vectors())[0]).toBeCloseTo(2 + 2 / (1 + Math.exp(2)), 5);
});

test.each(ENGINE_NAMES)("the kernel follows the reference on %s", async (name) => {
  const sizes = { width: 23, negatives: 4 };
  const initial = randomValues(7 * sizes.width, "inputs");
  // Contexts of one to three words. Some repeat a word, and some negatives are the true word.
  const words = (count, step) => Array.from({ length: count }, (_, i) => (step + i * (step % 5)) % 7);
  const steps = Array.from({ length: 60 }, (_, step) => [1 + (step % 3), ...words(6 + (step % 3), step)]);
  const models = [startWord2Vec(await engineNamed(name), initial, sizes), word2vecReference(initial, sizes)];
  for (const model of models) model.learn(Int32Array.from(steps.flat()), 0.2);
  const [actual, expected] = await Promise.all(models.map((model) => model.vectors()));
  models[0].dispose();
  expectClose(actual, expected, 1e-4);
  expect(Math.max(...expected.map((value, i) => Math.abs(value - initial[i])))).toBeGreaterThan(0.1);
});
