import fc from "fast-check";
import { expect, test } from "vitest";
import { PairTable } from "./pair-table";

test("numbers pairs as a list of the first distinct ones would", () => {
  const member = fc.oneof(fc.nat(3), fc.integer());
  const property = fc.property(
    fc.nat(12),
    fc.array(fc.tuple(member, member), { size: "medium" }),
    (capacity, pairs) => {
      const table = new PairTable(capacity);
      const kept = [...new Set(pairs.map(String))].slice(0, capacity);
      const expected = pairs.map((pair) => kept.indexOf(String(pair)));
      expect(pairs.map((pair) => table.add(...pair))).toEqual(expected);
      expect(pairs.map((pair) => table.find(...pair))).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1 });
});
