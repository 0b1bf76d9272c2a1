import { expect, test } from "vitest";
import { interleave } from "./interleave";
import { scoreboard, verdictOf } from "./report";
import { geometricMean, median, medianRatio } from "./statistics";

const speedUp = (figures, more = {}) => ({ work: "w", figures, unit: "x", target: { must: 1.3, goal: 2 }, ...more });

test("a row is judged by its worst figure", () => {
  expect(verdictOf(speedUp({ a: 2, b: 3 }))).toBe("goal");
  expect(verdictOf(speedUp({ a: 1.3, b: 3 }))).toBe("reached");
  expect(verdictOf(speedUp({ a: 1.29, b: 3 }))).toBe("SHORT");
  expect(verdictOf(speedUp({ a: Number.NaN }))).toBe("SHORT");
});

test("a limit is met from below", () => {
  const target = { must: 100, goal: 50, atMost: true };
  expect([50, 100, 101].map((a) => verdictOf(speedUp({ a }, { target })))).toEqual(["goal", "reached", "SHORT"]);
});

test("no figure, or a bound that misses, proves nothing", () => {
  expect(verdictOf(speedUp({}))).toBe("unproven");
  expect(verdictOf(speedUp({ a: 1 }, { bound: ">" }))).toBe("unproven");
});

test("the scoreboard marks bounds and leaves out empty columns", () => {
  expect(scoreboard([speedUp({ Node: 1234.5 }, { bound: ">", target: { must: 100 } })]).split("\n")).toEqual([
    "| work | Node | must reach | verdict |",
    "| --- | --- | --- | --- |",
    "| w | > 1,235x | 100x | reached |",
  ]);
});

test("ratios pair the figures of one round", () => {
  expect(median([10, 9, 100, 1])).toBe(9.5);
  expect(medianRatio([10, 2, 30], [1, 1, 15])).toBe(2);
  expect(geometricMean([1, 4, 16])).toBeCloseTo(4);
});

test("contenders take turns to go first", async () => {
  let turn = 0;
  const next = async () => turn++;
  expect(await interleave({ a: next, b: next }, 2)).toEqual({ a: [0, 3], b: [1, 2] });
});
