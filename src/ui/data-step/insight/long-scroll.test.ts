import fc from "fast-check";
import { expect, test } from "vitest";
import { afterScroll, MAX_TRACK, positionAt } from "./long-scroll";

const TOTAL = 1_600_000;
const TOP = { track: 0, first: 0 };

test("the thumb reaches the middle and both ends of a list far longer than its track", () => {
  const middle = afterScroll(TOP, MAX_TRACK / 2, TOTAL);
  expect(middle.first).toBe(TOTAL / 2);
  expect(afterScroll(middle, MAX_TRACK - 8, TOTAL).first).toBe(TOTAL - 8);
  expect(afterScroll(middle, 0, TOTAL)).toEqual(TOP);
});

test("from any row of any list, a turn of the wheel skips no row", () => {
  fc.assert(
    fc.property(fc.integer({ min: 20, max: 5e6 }), fc.nat(1e6), (total, millionths) => {
      const start = positionAt(Math.floor((millionths / 1e6) * (total - 10)), total);
      expect(start.track).toBeLessThanOrEqual(MAX_TRACK - 10);
      expect(afterScroll(start, start.track + 2, total).first).toBeCloseTo(start.first + 2, 5);
    }),
    {
      seed: 1,
      examples: [
        [TOTAL, 999_370],
        [TOTAL, 624],
      ],
    },
  );
});
