import fc from "fast-check";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/universal";
import { expect, onTestFinished, test, vi } from "vitest";
import { serializeTable } from "./table-writer";
import { serializeWorksheet } from "./worksheet";

async function serialize(table, format, onNotice = () => {}) {
  const chunks = [];
  for await (const chunk of serializeTable(table, format, onNotice)) chunks.push(chunk);
  return new Blob(chunks);
}

const readWorksheet = async (blob) => readSheet(await blob.arrayBuffer(), { trim: false });
const readParquet = async (blob) => parquetReadObjects({ file: await blob.arrayBuffer() });
const READERS = {
  xlsx: async (blob) => (await readWorksheet(blob)).slice(1).map(([text, score]) => [String(text), score]),
  jsonl: async (blob) =>
    (await blob.text())
      .split("\n")
      .slice(0, -1)
      .map((line) => Object.values(JSON.parse(line))),
  parquet: async (blob) => (await readParquet(blob)).map(Object.values),
};

const DIFFICULT_TEXTS = [
  "=1+1",
  "@SUM(A1)",
  " a\r\nb\t",
  "\0\u001b",
  "_x0041_",
  "_x0041\u0001",
  "<t>&amp;",
  "007",
  "1.50",
  "-0",
  "😍",
];

test.each(Object.keys(READERS))("%s round-trips every cell", async (format) => {
  const text = fc.oneof(fc.string({ unit: "binary", minLength: 1 }), fc.double().map(String));
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1 }), async (texts) => {
      const rows = texts.map((cell, index) => [cell, index / 7]);
      const table = { headerRows: [["text", "score"]], batches: [rows.slice(0, 2), rows.slice(2)] };
      expect(await READERS[format](await serialize(table, format))).toEqual(rows);
    }),
    { seed: 1, numRuns: 20, examples: [[DIFFICULT_TEXTS]] },
  );
});

test("a workbook stores a column as numbers only if that changes none of its cells", async () => {
  const rows = [
    ["5", "570306133677760513", "01234", "0.5"],
    ["-0.25", "1", "90210", "1.0"],
  ];
  expect(await readWorksheet(await serialize({ headerRows: [], batches: [rows] }, "xlsx"))).toEqual([
    [5, ...rows[0].slice(1)],
    [-0.25, ...rows[1].slice(1)],
  ]);
});

test("a workbook's local headers and central directory agree on flags and modification time", async () => {
  const start = Date.now();
  const clock = vi.spyOn(Date, "now").mockImplementation(() => start + 10_000 * clock.mock.calls.length);
  onTestFinished(() => clock.mockRestore());
  const bytes = Buffer.from(await (await serialize({ headerRows: [["text"]], batches: [] }, "xlsx")).arrayBuffer());
  const centralHeader = bytes.lastIndexOf("PK\x01\x02");
  const localHeader = bytes.readUInt32LE(centralHeader + 42);
  expect([bytes.readUInt16LE(localHeader + 6), bytes.readUInt16LE(centralHeader + 8)]).toEqual([8, 8]);
  expect(bytes.readUInt32LE(localHeader + 10)).toBe(bytes.readUInt32LE(centralHeader + 12));
});

test("a workbook refuses a cell or a row past Excel's limits", async () => {
  const createTable = (length) => ({ headerRows: [["text"]], batches: [[["a".repeat(length)]]] });
  expect((await readWorksheet(await serialize(createTable(32_767), "xlsx")))[1][0]).toHaveLength(32_767);
  await expect(serialize(createTable(32_768), "xlsx")).rejects.toThrow(/cell A2 has more than 32,767 characters/);

  let batchCount = 0;
  async function writeTooManyRows() {
    for await (const xml of serializeWorksheet({ headerRows: [], batches: Array(1025).fill(Array(1024).fill([])) })) {
      if (xml.startsWith("<row")) batchCount++;
    }
  }
  await expect(writeTooManyRows()).rejects.toThrow(/more than 1,048,576 rows/);
  expect(batchCount).toBe(1024);
});

test("CSV escapes only cells that could be evaluated, and reports their count", async () => {
  const escaped = ["=1+1\n2", "@SUM(A1)", "@a\nb|c", "-2+3", "+cmd", "\t=1"];
  const unchanged = ["@united thanks", "-0.5", "+1,200.50", "-5%", "-1e-3", "-", "a=b(c)"];
  const notices = [];
  const blob = await serialize({ headerRows: [], batches: [[escaped, unchanged]] }, "csv", (notice) =>
    notices.push(notice),
  );
  expect(Papa.parse((await blob.text()).trim(), { delimiter: "," }).data).toEqual([
    escaped.map((cell) => `'${cell}`),
    unchanged,
  ]);
  expect(notices).toEqual([expect.stringContaining("6 cells")]);
});

test("Parquet is written in row groups, and names duplicate and extra columns", async () => {
  const rows = Array.from({ length: 10 }, (_, index) => [String(index).repeat(1_000_000), null, "extra"]);
  const blob = await serialize({ headerRows: [["a", "a"]], batches: [rows] }, "parquet");
  expect(parquetMetadata(await blob.arrayBuffer()).row_groups).toHaveLength(2);
  expect(await readParquet(blob)).toEqual(rows.map(([a]) => ({ a, "a (2)": null, "column 3": "extra" })));
  const widened = { headerRows: [["a", "a"]], batches: [rows, [["", "", "", "late"]]] };
  await expect(serialize(widened, "parquet")).rejects.toThrow(/"column 4".*\.jsonl/);
});
