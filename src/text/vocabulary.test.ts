import { expect, test } from "vitest";
import { TermCounter } from "./vocabulary";

test("lists the commonest terms first, keeps the first seen of a tie, and hides their order", () => {
  const counter = new TermCounter();
  counter.add(["c", "b", "a", "a"]);
  counter.add(["d", "b", "a"]);
  expect(counter.commonest(3)).toEqual(["a", "b", "c"]);
  counter.add(["z", "y", "x"]);
  expect(counter.commonest(6)).toEqual(["a", "b", "c", "d", "y", "z"]);
});

test("past its capacity it forgets only rare terms", () => {
  const counter = new TermCounter(50);
  for (let i = 0; i < 1000; i++) counter.add(["common", `rare${i}`]);
  expect(counter.commonest(1000).length).toBeLessThanOrEqual(50);
  expect(counter.count("common")).toBe(1000);
});
