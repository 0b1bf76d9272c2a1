import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { ENGINE_NAMES, engineNamed, oracle } from "../testing/engines";
import { expectClose, randomValues } from "../testing/parity";
import { adam } from "./index";

const rates = { stepSize: 0.1, epsilon: 1e-6, beta1: 0.9, beta2: 0.99 };

async function threeSteps(engine, shape, rows, { decay, scale } = {}) {
  const size = tf.util.sizeFromShape(shape);
  const variable = (values) => tf.variable(tf.tensor(values, shape));
  const state = engine.run(() => ({
    value: variable(randomValues(size, "value")),
    mean: variable(new Float32Array(size)),
    square: variable(new Float32Array(size)),
  }));
  const gradientShape = rows ? [rows.length, shape[1]] : shape;
  for (let step = 0; step < 3; step++) {
    const gradient = randomValues(tf.util.sizeFromShape(gradientShape), `step ${step}`);
    engine.run(() =>
      adam(state, tf.tensor(gradient, gradientShape), { ...rates, decay, scale: scale && tf.tensor1d([scale]) }, rows),
    );
  }
  const values = await Promise.all(Object.values(state).map((tensor) => tensor.data()));
  tf.dispose(Object.values(state));
  return values;
}

test("the reference follows the formula, and leaves other rows alone", async () => {
  const [value] = await threeSteps(oracle, [3, 1], Int32Array.of(2), { decay: 0.05, scale: 1e-5 });
  const expected = randomValues(3, "value");
  let [mean, square] = [0, 0];
  for (let step = 0; step < 3; step++) {
    const gradient = 1e-5 * randomValues(1, `step ${step}`)[0];
    mean = 0.9 * mean + 0.1 * gradient;
    square = 0.99 * square + 0.01 * gradient ** 2;
    expected[2] -= 0.05 * expected[2] + (0.1 * mean) / (Math.sqrt(square) + 1e-6);
  }
  expect(value.slice(0, 2)).toEqual(expected.slice(0, 2));
  expect(value[2]).toBeCloseTo(expected[2], 5);
});

describe.each([
  ["one number", [1, 1], undefined],
  ["three axes of odd sizes", [2, 45, 51], undefined],
  ["some rows", [9, 13], Int32Array.of(7, 0, 3)],
  ["decay and a scale", [9, 13], undefined, { decay: 0.05, scale: 0.3 }],
])("adam: %s", (_, shape, rows, extras = {}) => {
  test.each(ENGINE_NAMES)("matches the reference on %s", async (name) => {
    const actual = await threeSteps(await engineNamed(name), shape, rows, extras);
    for (const [i, values] of (await threeSteps(oracle, shape, rows, extras)).entries())
      expectClose(actual[i], values, 1e-4);
  });
});
