import { expect, test } from "vitest";
import { seededRandom } from "../data/random";
import { allMasks, closeness, sampleMasks } from "./masks";

test("closeness matches the Python package's kernel, with everything removed too", () => {
  const recorded = [0.000335462628, 0.135335283237, 0.503439616756, 0.866239768807, 1];
  expect([0, 1, 2, 3, 4].map((kept) => closeness(kept, 4))).toEqual(recorded.map((w) => expect.closeTo(w, 10)));
});

test("samples start with the whole text, never repeat, and remove each number of units equally often", () => {
  const masks = sampleMasks(20, 20_001, seededRandom(1, "test"));
  expect(masks[0]).toEqual({ kept: new Uint8Array(20).fill(1), weight: 1 });
  expect(new Set(masks.map(({ kept }) => kept.join(""))).size).toBe(masks.length);
  const draws = Array(20).fill(0);
  for (const { kept, weight } of masks.slice(1)) {
    const size = kept.reduce((a, b) => a + b);
    draws[size] += weight / closeness(size, 20);
  }
  expect(draws.reduce((a, b) => a + b)).toBeCloseTo(20_000, 4);
  for (const count of draws) expect(Math.abs(count - 1000)).toBeLessThan(120);
});

test("all subsets are weighted as sampling weighs them on average", () => {
  const sampled = new Map(sampleMasks(4, 200_000, seededRandom(1, "test")).map((m) => [m.kept.join(""), m.weight]));
  const masks = allMasks(4, 200_000);
  expect(masks).toHaveLength(16);
  for (const { kept, weight } of masks) expect(sampled.get(kept.join("")) / weight).toBeCloseTo(1, 1);
});
