import fc from "fast-check";
import { expect, test } from "vitest";
import { fastestOrder } from "./ragged";

test("the fastest order keeps every text, groups like lengths, and evens out the halves", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(50), { maxLength: 70 }), (list) => {
      const order = [...fastestOrder(Int32Array.from(list))];
      expect(order.toSorted((a, b) => a - b)).toEqual([...list.keys()]);
      const stepsOf = (lengths) => lengths.reduce((steps, length, i) => (i % 4 === 0 ? steps + length : steps), 0);
      expect(stepsOf(order.map((text) => list[text]))).toBe(stepsOf(list.toSorted((a, b) => b - a)));
    }),
    { seed: 1 },
  );
  const halves = fastestOrder(Int32Array.from({ length: 32 }, (_, length) => length));
  const tokens = (half) => half.reduce((sum, length) => sum + length, 0);
  expect(tokens(halves.subarray(0, 16))).toBe(tokens(halves.subarray(16)));
});
