import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { ENGINE_NAMES, engineNamed } from "../../ops/testing/engines";
import { Optimiser } from "./optimiser";

test("a weight that joins late, with no gradient, takes no other weight's momentum", async () => {
  const engine = await engineNamed(ENGINE_NAMES[0]);
  const start = { shape: [1, 1], values: Float32Array.of(1) };
  const optimiser = engine.run(() => new Optimiser({ late: start, early: start }, 0.1));
  const update = (gradients) =>
    engine.run(() =>
      optimiser.update(Object.entries(gradients).map(([name, value]) => ({ name, gradient: tf.tensor2d([[value]]) }))),
    );
  update({ early: 1 });
  update({ late: 0, early: 1 });
  const { arrays } = await optimiser.save();
  optimiser.dispose();
  expect([arrays["late.value"][0], arrays["early.value"][0]]).toEqual([1, expect.closeTo(0.8, 4)]);
});
