import { expect, test } from "vitest";
import { unrollLoops } from "./shader-source";

const compact = (source) => source.replace(/\s+/g, "");

test("unrolls nested marked loops, and leaves other loops alone", () => {
  const source = `
    for (var i = 0; i < ROWS; i++) { // unroll
      for (var j = 0u; j < 2; j++) { // unroll
        if (j > 0) { f(i, j); }
      }
    }
    for (var k = 0; k < ROWS; k++) { g(k); }`;
  const inner = "{constj=0;if(j>0){f(i,j);}}{constj=1;if(j>0){f(i,j);}}";
  expect(compact(unrollLoops(source, { ROWS: 2 }))).toBe(
    `{consti=0;${inner}}{consti=1;${inner}}for(vark=0;k<ROWS;k++){g(k);}`,
  );
});

test("names a bound that is not a program constant", () => {
  expect(() => unrollLoops("for (var i = 0; i < SIZE; i++) { // unroll\n}", {})).toThrow(/SIZE/);
});
