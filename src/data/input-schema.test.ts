import { expect, test } from "vitest";
import { slices } from "./streams";
import { csv, file, open, REVIEWS } from "./testing/files";
import { openTextStream } from "./text-stream";

const HEADER = ["Title", "Review Text", "Stars", "Sentiment", "Shop"];
const ROWS = REVIEWS.map(([text, label], i) => [
  `Visit ${i}`,
  text,
  String([5, 1, 3, 2][i % 4]),
  label,
  `shop ${i % 5}`,
]);
const table = csv([HEADER, ...ROWS]);
const labels = { 1: "bad", 2: "bad", 3: null, 5: "good" };
const { dataset } = await open(table, { textColumns: ["Title"], labelColumn: "Stars", groupColumn: "Shop", labels });
const trainedWith = dataset.inputSchema;

const openStream = (content, options) =>
  openTextStream({ name: "new.csv", chunks: slices(file(content).bytes, 64) }, options);

test("another file gets the trained columns, groups and label mapping, in any column order and letter case", async () => {
  const reordered = csv([HEADER.map((name) => name.toUpperCase()), ...ROWS].map((row) => row.toReversed()));
  const { texts, classes, groups } = dataset;
  expect((await open(reordered, { trainedWith })).dataset).toMatchObject({
    texts,
    classes,
    groups,
    labels: dataset.labels,
  });
  expect((await openStream(reordered, { trainedWith })).textColumns).toEqual(["TITLE"]);
});

test("explicit options win, and the mapping is not applied to another label column", async () => {
  expect((await openStream(table, { trainedWith, textColumns: ["Shop"] })).textColumns).toEqual(["Shop"]);
  expect((await open(table, { trainedWith, labels: { 3: "fair" } })).dataset.classes.toSorted()).toEqual([
    "bad",
    "fair",
    "good",
  ]);
  const renamed = csv([HEADER.with(2, "Priority"), ...ROWS]);
  expect((await open(renamed, { trainedWith, labelColumn: "Priority" })).dataset.classes).toEqual(["1", "2", "3", "5"]);
});

test("without the trained column, the text is guessed and a note names what is missing", async () => {
  const { textColumns, notes } = await openStream(csv([HEADER, ...ROWS].map((row) => row.slice(1))), { trainedWith });
  expect([textColumns, notes]).toEqual([["Review Text"], [expect.stringContaining('lacks "Title"')]]);
});

test("positions in a file with no header apply only to a file of the same width", async () => {
  const { inputSchema } = (await open(csv(ROWS), { headerLine: 0, textColumns: ["1"], labelColumn: "4" })).dataset;
  const findTextColumns = async (rows) =>
    (await openStream(csv(rows), { headerLine: 0, trainedWith: inputSchema })).textColumns;
  expect(await findTextColumns(ROWS)).toEqual(["column 1"]);
  expect(await findTextColumns(ROWS.map((row) => row.slice(0, 3)))).toEqual(["column 2"]);
});
