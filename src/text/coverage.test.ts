import { expect, test } from "vitest";
import { fitMinCoverage, measureCoverage } from "./coverage";

test("coverage weighs words by length, and ignores placeholders, numbers and punctuation", () => {
  const tokens = ["<user>", "in", "ordnung", "42", "!"].map((text) => ({ text }));
  expect(measureCoverage(tokens, ({ text }) => text !== "ordnung")).toBe(2 / 9);
});

test.each([
  [0.75, 0.5],
  [0.375, 0.37],
  [0.125, 0.3],
])("with a tenth of the validation texts at coverage %f, minCoverage is %f", (low, expected) => {
  const texts = Array.from({ length: 100 }, (_, row) => String(row < 10 ? low : 1));
  expect(fitMinCoverage(texts, (text) => ({ coverage: Number(text) }))).toBe(expected);
});
