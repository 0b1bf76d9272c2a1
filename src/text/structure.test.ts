import { expect, test } from "vitest";
import { STRUCTURAL_FEATURES, structuralFeatures } from "./structure";

test("counts each feature, and nothing inside a link", () => {
  const text = "@al I am SO sooo happy!! 👨‍👩‍👧 :) #win http://x.co/aaa?b#c why?";
  expect(structuralFeatures(text)).toEqual([2, 1, 2, 1, 1, 1, 1, 1 / 7, text.length]);
});

test("an empty text gives zeros", () => {
  expect(structuralFeatures("")).toEqual(STRUCTURAL_FEATURES.map(() => 0));
});
