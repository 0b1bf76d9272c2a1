import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../data/random";
import { ENGINE_NAMES, engineNamed, oracle } from "./engines";

export function randomValues(size, purpose, scale = 1) {
  const random = seededRandom(1, purpose);
  return Float32Array.from({ length: size }, () => scale * (2 * random() - 1));
}

/** Within `tolerance` of the largest expected value, so that small gradients are held as tightly as large ones. */
export function expectClose(actual, expected, tolerance, what = "values") {
  expect(actual.length, what).toBe(expected.length);
  const largest = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-3);
  const error = expected.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[i])), 0);
  expect(error / largest, what).toBeLessThan(tolerance);
}

/** Runs tensor code on an engine, reads what it returns, and checks that nothing else is left. */
export async function compute(engine, work) {
  const before = tf.memory().numTensors;
  const tensors = engine.run(work);
  const values = await Promise.all(tensors.map((tensor) => tensor.data()));
  tf.dispose(tensors);
  engine.assertHealthy();
  expect(tf.memory().numTensors).toBe(before);
  return values;
}

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

function inputsOf({ shapes, scale, scales = [] }) {
  return shapes.map((shape, i) => randomValues(tf.util.sizeFromShape(shape), `input ${i}`, scales[i] ?? scale));
}

function valueOn(engine, { shapes, prepare }, inputs) {
  return compute(engine, () => [prepare()(...inputs.map((values, i) => tf.tensor(values, shapes[i])))]);
}

/** The value, then each input's gradient under a fixed random gradient of the value. */
export function gradientsOn(engine, opCase) {
  return compute(engine, () => {
    const apply = opCase.prepare();
    const inputs = inputsOf(opCase).map((values, i) => tf.tensor(values, opCase.shapes[i]));
    const outsideTraining = apply(...inputs);
    const dy = tf.tensor(randomValues(outsideTraining.size, "dy"), outsideTraining.shape);
    const { value, grads } = tf.valueAndGrads(apply)(inputs, dy);
    return [outsideTraining, value, ...grads];
  });
}

/**
 * The tests that every differentiable op gets. A case has the `shapes` of its random inputs, optionally their
 * `scale`, and `prepare`, which makes what must outlive the forward pass and returns the function to test.
 */
export function describeOp(name, cases) {
  describe.each(Object.entries(cases))(`${name}: %s`, (_, opCase) => {
    let known = null;
    const expected = () => {
      known ??= gradientsOn(oracle, opCase);
      return known;
    };

    test.runIf(typeof window === "undefined")("the reference agrees with finite differences", async () => {
      const [value, , ...gradients] = await expected();
      const dy = randomValues(value.length, "dy");
      const step = 2e-3 * (opCase.scale ?? 1);
      for (const [i, gradient] of gradients.entries()) {
        // Half along the gradient, so that the slope is never lost in rounding; half at random.
        const direction = randomValues(gradient.length, "direction").map((v, j) => (v + Math.sign(gradient[j])) / 2);
        const lossAt = async (distance) => {
          const inputs = inputsOf(opCase);
          inputs[i] = inputs[i].map((v, j) => v + distance * direction[j]);
          return dot((await valueOn(oracle, opCase, inputs))[0], dy);
        };
        const slope = ((await lossAt(step)) - (await lossAt(-step))) / (2 * step);
        expect(Math.abs(slope - dot(gradient, direction)), `input ${i}`).toBeLessThan(0.01 * Math.abs(slope) + 1e-3);
      }
    });

    test.each(ENGINE_NAMES)("matches the reference on %s", async (engineName) => {
      const actual = await gradientsOn(await engineNamed(engineName), opCase);
      const names = ["value outside training", "value", ...opCase.shapes.map((_, i) => `gradient ${i}`)];
      for (const [i, values] of (await expected()).entries()) expectClose(actual[i], values, 1e-4, names[i]);
    });
  });
}

/** Text lengths that trouble ragged kernels. */
export const AWKWARD_LENGTHS = {
  "an empty text, one token, and a fifth text": [9, 0, 1, 4, 4],
  "a batch of one": [6],
  "a single token": [1],
};

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
