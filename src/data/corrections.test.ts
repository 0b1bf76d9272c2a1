import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { toCsv } from "../basics/csv";
import { hashDataset } from "../lab/data-hash";
import { markOf } from "./corrections";
import { createCorrectedTable } from "./exports";
import { splitDataset } from "./split";
import { csv, file, open, REVIEWS, TABLE, xlsx } from "./testing/files";

const correctionOf = ({ source }, row, label) => ({ ...markOf(...source.locate(row)), label });
function exported({ source }, corrections, fileIndex = 0) {
  const { headerRows, batches } = createCorrectedTable(source.files[fileIndex], corrections);
  return [headerRows, ...batches].map(toCsv).join("");
}
const cellsOf = (text) => Papa.parse(text.slice(0, -1), { delimiter: "," }).data;
const hash = (dataset) => hashDataset(dataset, async () => {});

test("corrections change the hash and what is learnt, but neither the file's labels nor any split", async () => {
  const { dataset: before } = await open(csv(TABLE));
  await fc.assert(
    fc.asyncProperty(fc.subarray([...REVIEWS.keys()], { minLength: 1 }), fc.nat(99), async (rows, seed) => {
      const corrections = rows.map((row) => correctionOf(before, row, row % 2 ? "positive" : "negative"));
      const { dataset } = await open(csv(TABLE), { corrections });
      expect(dataset.labels).toEqual(before.labels);
      expect(dataset.corrected).toEqual(before.labels.map((label, row) => (rows.includes(row) ? 1 - label : label)));
      expect(splitDataset(dataset, { seed })).toEqual(splitDataset(before, { seed }));
      expect(await hash(dataset)).not.toBe(await hash(before));
    }),
    { seed: 1, numRuns: 10 },
  );
});

test("a correction does not reach another row, file or label column", async () => {
  const table = TABLE.map((row, i) => [...row, i ? TABLE[TABLE.length - i][1] : "second opinion"]);
  const options = { labelColumn: "label" };
  const corrections = [correctionOf((await open(csv(table), options)).dataset, 0, "negative")];
  const correctedIn = async (input, more = {}) =>
    (await open(input, { ...options, corrections, ...more })).dataset.corrected;
  expect(await correctedIn(csv(table))).toBeDefined();
  expect(await correctedIn(csv(table.toSpliced(1, 2)))).toBeUndefined();
  expect(await correctedIn([file(csv(table), "other.csv")])).toBeUndefined();
  const toPositive = [{ ...corrections[0], label: "positive" }];
  expect(await correctedIn(csv(table), { labelColumn: "second opinion", corrections: toPositive })).toBeUndefined();
});

test("the corrected file keeps every row and column, spells a rating as the file does, and runs no formula", async () => {
  const rows = REVIEWS.map(([text], i) => [`r${i}`, text, `${[5, 1, 4, 2][i % 4]} stars`, i ? "" : "=1+1"]);
  const skipped = [
    ["r20", "", "5 stars", "no text"],
    ["r21", 'Middling, "so so"\nat best', "3 stars", "dropped"],
    ["r22", "Nobody rated this one", "", ""],
  ];
  const grid = [
    ["Spring reviews"],
    ["id", "text", "rating", "note"],
    ...rows.slice(0, 2),
    ...skipped,
    ...rows.slice(2),
  ];
  const bytes = csv(grid, { separator: ";" });
  const values = (await open(bytes)).summary.labels.map(({ value }) => value);
  const labels = { 1: "negative", 2: "negative", 3: null, 4: "positive", 5: "positive" };
  const { dataset } = await open(bytes, { labels });
  const corrections = [correctionOf(dataset, 3, values[3])];

  const wanted = structuredClone(grid);
  wanted[2][3] = "'=1+1";
  wanted[8][2] = "4 stars";
  expect(cellsOf(exported(dataset, corrections))).toEqual(wanted);
  const { corrected } = (await open(bytes, { labels, corrections })).dataset;
  expect([...corrected.slice(0, 6)]).toEqual([1, 0, 1, 1, 1, 0]);
  expect((await open(exported(dataset, corrections), { labels })).dataset.labels).toEqual(corrected);
});

test("of several files, a workbook and one with no header among them, each gets its own corrections", async () => {
  const files = [file(await xlsx({ Reviews: TABLE }), "a.xlsx"), file(csv(REVIEWS), "b.csv")];
  const { dataset } = await open(files);
  const corrections = [correctionOf(dataset, REVIEWS.length + 1, "positive")];
  expect(cellsOf(exported(dataset, corrections, 0))).toEqual(TABLE);
  expect(cellsOf(exported(dataset, corrections, 1))).toEqual(REVIEWS.with(1, [REVIEWS[1][0], "positive"]));
});

test("only corrections that still find their row are counted", async () => {
  const bytes = csv(TABLE.map((row, i) => [...row, i ? row[1] : "second opinion"]));
  const { dataset } = await open(bytes, { labelColumn: "label" });
  const corrections = [correctionOf(dataset, 0, "negative"), correctionOf(dataset, 1, "positive")];
  const inForce = async (labelColumn) => (await open(bytes, { labelColumn, corrections })).summary.corrections;
  expect(await inForce("label")).toEqual(corrections);
  expect(await inForce("second opinion")).toEqual([]);
});

test("a line that cannot be parsed is exported as it was written", async () => {
  const broken = '{"text": "an "unescaped" quote", "label": "positive"}';
  const lines = REVIEWS.map(([text, label]) => JSON.stringify({ text, label })).toSpliced(2, 0, broken);
  const opened = await open(`${lines.join("\n")}\n`);
  expect(cellsOf(exported(opened.dataset, []))).toEqual(TABLE.toSpliced(3, 0, [broken, ""]));
  expect([...opened.skippedRows()]).toMatchObject([{ line: 3, reason: "malformed row", cells: [broken, ""] }]);
});
