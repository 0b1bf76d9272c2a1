import fc from "fast-check";
import { expect, test } from "vitest";
import { openRows } from "./open-rows";
import { slices } from "./streams";
import { csv, file, type Grid, gzip, jsonLines, parquet, read, records, xlsx, zip } from "./testing/files";

const RUNS = { seed: 1, numRuns: 25 };
const WORDS = ["good", "not", "the", "café", "很好", "😍", "رائع", "007", "NA", "it's", "=1", "<b>", "&amp;", "\\"];
const word = fc.constantFrom(...WORDS);
const awkward = fc.constantFrom(",", ";", "|", '"', '""', "\t", "\n", "\r\n", "  ", '",', ', "');

function reviews(piece: fc.Arbitrary<string>): fc.Arbitrary<Grid> {
  const text = fc.tuple(word, fc.array(piece, { minLength: 3 }), piece).map((parts) => parts.flat().join(" "));
  const labels = fc.constantFrom(["negative", "positive"], ["0", "4"], ["-1", "0", "1"], ["billing", "other"]);
  return fc
    .tuple(fc.array(fc.tuple(fc.constantFrom("", '"'), text), { minLength: 9, maxLength: 40 }), labels)
    .map(([texts, names]) => texts.map((parts, i) => [parts.join(""), names[i % names.length]]));
}

const anyReviews = reviews(fc.oneof({ arbitrary: word, weight: 3 }, awkward));
const oneLineReviews = reviews(fc.oneof(word, fc.constantFrom(",", '"', ";")));
const headed = (rows: Grid): Grid => [["text", "label"], ...rows];

const layout = fc.record({
  separator: fc.constantFrom(",", ";", "\t", "|"),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  quoteAll: fc.boolean(),
});

test("delimited text reads back whole, with or without a header and in either column order", async () => {
  const property = fc.asyncProperty(
    anyReviews,
    layout,
    fc.boolean(),
    fc.boolean(),
    async (rows, style, header, flip) => {
      const grid = (header ? headed(rows) : rows).map((row) => (flip ? row.toReversed() : row));
      expect(await read(csv(grid, style))).toEqual(rows);
    },
  );
  await fc.assert(property, { ...RUNS, numRuns: 80 });
});

test.each<[string, (grid: Grid) => string | Uint8Array]>([
  ["UTF-8 with a mark", (grid) => `\ufeff${csv(grid)}`],
  ["UTF-16LE", (grid) => Buffer.from(`\ufeff${csv(grid, { separator: "\t" })}`, "utf16le")],
  ["UTF-16BE", (grid) => Buffer.from(`\ufeff${csv(grid)}`, "utf16le").swap16()],
  ["JSON", (grid) => JSON.stringify(records(grid))],
  ["wrapped JSON", (grid) => JSON.stringify({ version: 1, data: records(grid) }, null, 2)],
  ["JSON rows", (grid) => JSON.stringify(grid)],
  [
    "JSON by column",
    ([, ...rows]) => JSON.stringify({ text: { ...rows.map((r) => r[0]) }, label: { ...rows.map((r) => r[1]) } }),
  ],
  ["JSON Lines", jsonLines],
  ["Parquet", parquet],
  ["gzip", (grid) => gzip(csv(grid))],
  ["zip", (grid) => zip({ "a.csv": csv(grid), "__MACOSX/._a.csv": "\0\x05", "README.txt": "Hello" })],
])("%s reads back whole", async (_, write) => {
  await fc.assert(
    fc.asyncProperty(anyReviews, async (rows) => void expect(await read(write(headed(rows)))).toEqual(rows)),
    RUNS,
  );
});

const lines = (texts: string[]) => texts.map((text) => `${text}\n`).join("");

test.each<[string, (rows: Grid) => Promise<Grid>]>([
  ["a workbook", async (rows) => read(await xlsx({ Sheet1: headed(rows) }))],
  ["fastText", (rows) => read(lines(rows.map(([text, label]) => `__label__${label} ${text}`)))],
  ["unquoted TSV", (rows) => read(lines(rows.map((row) => row.join("\t"))))],
  [
    "a file of texts and a file of labels",
    (rows) => read([file(lines(rows.map((r) => r[0])), "text.txt"), file(lines(rows.map((r) => r[1])), "labels.txt")]),
  ],
])("%s reads back whole", async (_, writeAndRead) => {
  await fc.assert(
    fc.asyncProperty(oneLineReviews, async (rows) => void expect(await writeAndRead(rows)).toEqual(rows)),
    RUNS,
  );
});

test("cells and line numbers do not depend on where a stream is cut into chunks", async () => {
  const property = fc.asyncProperty(anyReviews, layout, fc.integer({ min: 1, max: 40 }), async (rows, style, size) => {
    const { bytes } = file(csv(headed(rows), style));
    const stream = await openRows({ name: "data.csv", chunks: slices(bytes, size) }, {}, Number.POSITIVE_INFINITY);
    const found = [];
    for await (const batch of stream.batches) found.push(...batch);
    const linesBefore = (row: number) => csv(headed(rows.slice(0, row))).split("\n").length;
    expect(found).toEqual(rows.map((cells, row) => ({ line: linesBefore(row), cells })));
  });
  await fc.assert(property, RUNS);
});
