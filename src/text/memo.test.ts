import { expect, test } from "vitest";
import { memoize } from "./memo";

test("computes a key once until the memory is full", () => {
  const computed = [];
  const lookUp = memoize(2, (key) => {
    computed.push(key);
    return [key];
  });
  expect([..."abaca"].flatMap((key) => lookUp(key))).toEqual([..."abaca"]);
  expect(computed).toEqual([..."abca"]);
});
