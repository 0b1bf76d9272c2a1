import fc from "fast-check";
import { expect, test } from "vitest";
import { placesBeforeRemoval, withoutSpans } from "./removal";

const spansOf = (text) =>
  [...text.matchAll(/X+/g)].map(({ 0: run, index }) => ({ start: index, end: index + run.length }));

test.each([
  ["a XX b", "a b"],
  ["aXb", "a b"],
  ["X a  b X X", "a  b"],
  [" a ", " a "],
  ["X X", ""],
])("%j without its Xs is %j", (text, rest) => expect(withoutSpans(text, spansOf(text))).toBe(rest));

test("each character that is left leads back to its own place", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("a", "b", " ", "\n", "X") }), (text) => {
      const placesOfLetters = (within) => [...within.matchAll(/[ab\n]/g)].map(({ index }) => index);
      const left = placesOfLetters(withoutSpans(text, spansOf(text)));
      expect(left.map(placesBeforeRemoval(text, spansOf(text)))).toEqual(placesOfLetters(text));
    }),
    { seed: 1 },
  );
});
