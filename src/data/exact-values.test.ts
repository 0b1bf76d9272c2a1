import { gzipSync, strToU8 } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { InputError } from "./input-error";
import { concatenate } from "./streams";
import { csv, gzip, jsonLines, open, REVIEWS, read, TABLE, zip } from "./testing/files";

const LONG_ID = 12345678901234567890123456789012345678n;

test.each([
  [{ type: "FIXED_LEN_BYTE_ARRAY", type_length: 16, converted_type: "DECIMAL", precision: 38 }, LONG_ID, `${LONG_ID}`],
  [{ type: "BYTE_ARRAY", converted_type: "DECIMAL", precision: 38, scale: 2 }, -LONG_ID, `-${LONG_ID / 100n}.78`],
  [{ type: "INT64", converted_type: "DECIMAL", precision: 18, scale: 3 }, 50n, "0.05"],
  [{ type: "INT64", converted_type: "TIMESTAMP_MICROS" }, 1709648530123456n, "2024-03-05T14:22:10.123456Z"],
  [{ type: "FIXED_LEN_BYTE_ARRAY", type_length: 2 }, Uint8Array.of(1, 255), "01ff"],
  [{ type: "INT64", converted_type: "TIME_MICROS" }, 51730000000n, "14:22:10"],
  [{ type: "BYTE_ARRAY", converted_type: "ENUM" }, strToU8("red"), "red"],
  [{ type: "BYTE_ARRAY" }, Uint8Array.of(255, 97), "ff61"],
  [{ type: "BYTE_ARRAY" }, strToU8("café"), "café"],
])("a Parquet %j keeps its value", async (element, value, expected) => {
  const strings = TABLE[0].map((name, i) => ({ name, data: REVIEWS.map((row) => row[i]) }));
  const buffer = parquetWriteBuffer({
    columnData: [...strings, { name: "id", data: REVIEWS.map(() => value) }],
    schema: [
      { name: "root", num_children: 3 },
      ...TABLE[0].map((name) => ({ name, type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "REQUIRED" })),
      { name: "id", repetition_type: "REQUIRED", ...element },
    ],
  });
  expect((await open(new Uint8Array(buffer))).sourceRow(0).cells[2]).toBe(expected);
});

test.each(["0.12345678901234567890123", "0.30000000000000004", "-Infinity"])("JSON keeps %s", async (number) => {
  const content = `{"text": "Fine", "label": "positive", "value": ${number}}\n${jsonLines(TABLE)}`;
  expect((await open(content)).sourceRow(0).cells[2]).toBe(number);
});

test.each([
  ["zip", zip({ "a.csv": csv(TABLE) })],
  ["gzip", gzip(csv(TABLE))],
  ["gzip of two members", concatenate([gzip(csv(TABLE.slice(0, 5))), gzip(csv(TABLE.slice(5)))])],
  ["stored gzip", gzipSync(strToU8(csv(TABLE)), { level: 0 })],
])("a flipped bit in a %s is refused or changes no row", async (_, bytes) => {
  expect(await read(bytes)).toEqual(REVIEWS);
  for (let offset = 4; offset < bytes.length; offset++) {
    const result = await read(bytes.with(offset, bytes[offset] ^ (1 << (offset % 8)))).catch((error) => error);
    if (!(result instanceof InputError)) expect(result, `offset ${offset}`).toEqual(REVIEWS);
  }
});

test.each([1, 3])("%d stray quotes leave a quoted line break in its cell", async (strayCount) => {
  const rows = REVIEWS.map(([text, label], i) => [i >= 12 - strayCount ? `"${text}` : text, label]);
  const content = `text,label\n"Two\nlines",positive\n${rows.join("\n")}\n`;
  expect(await read(content)).toEqual([["Two\nlines", "positive"], ...rows]);
});
