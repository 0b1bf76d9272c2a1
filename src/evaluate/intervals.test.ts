import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../data/random";
import { macroF1Score, wilsonScore } from "./intervals";
import { classTotals, macroF1 } from "./metrics";

// Recorded from SciPy: binomtest(right, rows).proportion_ci(method="wilson").
test.each([
  [8, 10, 0.490162, 0.943318],
  [0, 5, 0, 0.434482],
  [20, 20, 0.838875, 1],
  [2300, 2855, 0.790681, 0.819706],
])("Wilson's interval for %i of %i", (right, rows, low, high) => {
  expect(wilsonScore(right, rows)).toEqual({
    value: right / rows,
    low: expect.closeTo(low, 5),
    high: expect.closeTo(high, 5),
  });
});

test("the macro-F1 interval holds the true score about 95 times in 100", () => {
  const population = [
    [52, 7, 4],
    [6, 12, 3],
    [3, 2, 11],
  ];
  const rows = population.flatMap((row, truth) => row.flatMap((count, guess) => Array(count).fill([truth, guess])));
  const trueScore = macroF1(classTotals(population));
  const random = seededRandom(1, "coverage");
  let held = 0;
  for (let trial = 0; trial < 200; trial++) {
    const sample = population.map(() => [0, 0, 0]);
    for (let i = 0; i < 300; i++) {
      const [truth, guess] = rows[Math.floor(random() * rows.length)];
      sample[truth][guess]++;
    }
    const { low, high } = macroF1Score(sample, trial);
    if (low <= trueScore && trueScore <= high) held++;
  }
  expect(held).toBeGreaterThanOrEqual(182);
  expect(held).toBeLessThanOrEqual(197);
});

test("ten right out of ten leaves room for doubt", () => {
  const { value, low, high } = macroF1Score(
    [
      [5, 0],
      [0, 5],
    ],
    1,
  );
  expect([value, high]).toEqual([1, 1]);
  expect(low).toBeLessThan(0.85);
});

test("with billions of balanced rows it agrees with the binomial interval", () => {
  const { low, high } = macroF1Score(
    [
      [8e8, 2e8],
      [2e8, 8e8],
    ],
    1,
  );
  expect((high - low) / (2 * 1.96 * Math.sqrt((0.8 * 0.2) / 2e9))).toBeCloseTo(1, 1);
});

test("any matrix gives a repeatable interval around its score", () => {
  const cells = fc.array(fc.constantFrom(0, 0, 1, 3, 40), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(cells, { minLength: 3, maxLength: 3 }), (confusion) => {
      const { low, value, high } = macroF1Score(confusion, 3);
      expect([0, low, value, high, 1].every((bound, i, all) => i === 0 || bound >= all[i - 1])).toBe(true);
      expect(macroF1Score(confusion, 3)).toEqual({ low, value, high });
    }),
    { seed: 1, numRuns: 40 },
  );
});
