import { expect, test } from "vitest";
import { fitSurrogates } from "./ridge";

// Recorded from scikit-learn 1.9: Ridge(alpha=1).fit(masks, y, sample_weight), and its score.
test("weights, intercept and R² match scikit-learn for each class", () => {
  const masks = ["1111", "1110", "0101", "0010", "0000", "1011", "1100"].map((bits, i) => ({
    kept: Uint8Array.from(bits, Number),
    weight: [1, 30, 12.5, 4, 0.25, 20, 7][i],
  }));
  const probabilities = Float32Array.from([0.9, 0.8, 0.3, 0.55, 0.5, 0.95, 0.6].flatMap((p) => [p, 1 - p]));
  const weights = [0.32055954, -0.10374378, 0.19773521, 0.03826519];
  const near = (value) => expect.closeTo(value, 6);
  expect(fitSurrogates(masks, probabilities, 2)).toEqual([
    { weights: weights.map(near), intercept: near(0.38346872), fit: near(0.99528795) },
    { weights: weights.map((w) => near(-w)), intercept: near(0.61653128), fit: near(0.99528795) },
  ]);
});
