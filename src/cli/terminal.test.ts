import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLine, printable, tableLines } from "./terminal";

test("control characters are spelt out, and other text is left alone", () => {
  expect(printable("a\u001b[2J\r\u009b\u202eb")).toBe("a\\u001b[2J\\u000d\\u009b\\u202eb");
  expect(printable("👩‍💻 très جيد")).toBe("👩‍💻 très جيد");
});

test("a line of JSON has no raw control character and reads back the same", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.nat(0xff).map((code) => String.fromCharCode(code)) }), (text) => {
      const line = jsonLine([text]);
      expect(line).toMatch(/^\P{Cc}*\n$/u);
      expect(JSON.parse(line)).toEqual([text]);
    }),
    { seed: 1 },
  );
});

test("columns line up by their width on screen", () => {
  expect(
    tableLines([
      ["很好", "1"],
      ["bad", "100"],
    ]),
  ).toEqual(["很好    1", "bad   100"]);
});
