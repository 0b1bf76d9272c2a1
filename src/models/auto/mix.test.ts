import { expect, test } from "vitest";
import { seededRandom } from "../../data/random";
import { fitMix, mixLogits } from "./mix";

const ROWS = 6000;
const loose = { weights: 0.01, biases: 0.01 };

/** Two models' random logits for three classes, and labels drawn from the softmax of `truth(first, second)`. */
function drawn(truth, rows = ROWS) {
  const random = seededRandom(1, "mix");
  const logits = [0, 1].map(() => Float32Array.from({ length: rows * 3 }, () => 4 * random() - 2));
  const labels = Int32Array.from({ length: rows }, (_, row) => {
    const odds = truth(...logits.map((all) => [...all.subarray(3 * row, 3 * row + 3)])).map(Math.exp);
    let left = random() * (odds[0] + odds[1] + odds[2]);
    return odds.findIndex((part) => {
      left -= part;
      return left < 0;
    });
  });
  return { logits, labels, classWeights: Float32Array.of(1, 1, 1), expected: [0.5, 0.5], breathe: async () => {} };
}

test("finds the weights and biases that the labels were drawn with", async () => {
  const problem = drawn((a, b) => a.map((logit, c) => 1.2 * logit + 0.3 * b[c] + [0.6, 0, -0.6][c]));
  const { weights, biases } = await fitMix({ ...problem, stiffness: loose });
  expect([...weights, ...biases]).toEqual([1.2, 0.3, 0.6, 0, -0.6].map((value) => expect.closeTo(value, 1)));
});

test("a class that weighs four times as much gains log 4", async () => {
  const { biases } = await fitMix({ ...drawn((a) => a), classWeights: Float32Array.of(4, 1, 1), stiffness: loose });
  expect(biases[0] - (biases[1] + biases[2]) / 2).toBeCloseTo(Math.log(4), 1);
});

test("a model that misleads gets no weight", async () => {
  const { weights } = await fitMix({ ...drawn((a, b) => a.map((logit, c) => logit - b[c] / 2)), stiffness: loose });
  expect(weights[1]).toBe(0);
});

test("two rows hardly move the expected weights", async () => {
  const { weights } = await fitMix({ ...drawn((a) => a, 2), stiffness: { weights: 100, biases: 100 } });
  expect(weights).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.5, 1)]);
});

test("crossings let one class's logit speak for another", async () => {
  const mix = await fitMix({ ...drawn((a) => [0, 0, a[0]]), stiffness: { ...loose, crossings: 0.01 } });
  const [first, second, third] = mixLogits(mix, [Float32Array.of(1, 0, 0), new Float32Array(3)]);
  expect(third - (first + second) / 2).toBeCloseTo(1, 1);
});
