import fc from "fast-check";
import { expect, test } from "vitest";
import { Heap } from "./heap";

const START = 1024;

test("blocks never overlap, lie within the memory, and merge again when freed", () => {
  const actions = fc.array(
    fc.record({
      bytes: fc.nat(200_000),
      minAddress: fc.oneof(fc.constant(0), fc.nat(1_000_000)),
      free: fc.option(fc.nat()),
    }),
    { maxLength: 60 },
  );
  fc.assert(
    fc.property(actions, (steps) => {
      const memory = new WebAssembly.Memory({ initial: 1, maximum: 400 });
      const heap = new Heap(memory, START);
      const live = [];
      for (const { bytes, minAddress, free } of steps) {
        const pointer = heap.allocate(bytes, minAddress);
        expect(pointer).toBeGreaterThanOrEqual(minAddress);
        expect(pointer + bytes).toBeLessThanOrEqual(memory.buffer.byteLength);
        for (const [start, size] of live) expect(pointer >= start + size || pointer + bytes <= start).toBe(true);
        live.push([pointer, bytes]);
        if (free !== null) heap.free(...live.splice(free % live.length, 1)[0]);
      }
      for (const block of live) heap.free(...block);
      expect(heap.allocate(15_000_000)).toBe(START);
    }),
    { seed: 1 },
  );
});

test("a block that cannot fit is refused in words, and the heap still works", () => {
  const heap = new Heap(new WebAssembly.Memory({ initial: 1, maximum: 2 }), START);
  expect(() => heap.allocate(1_000_000)).toThrow(/does not fit in memory/);
  expect(heap.allocate(8)).toBe(START);
});
