import Papa from "papaparse";
import { expect, test } from "vitest";
import { slices } from "../data/streams";
import { type Content, csv, file, gzip, parquet, zip } from "../data/testing/files";
import { createStubClassifier } from "../models/testing/stub-classifier";
import { serializeCsv } from "../serialization/text-formats";
import { openTexts } from "./report/batch";
import { createScoredTable, openTextStream, scoreRows, toScoredCells } from "./score-file";

/** Likes a text that says "good", and knows every word. */
const classifier = createStubClassifier({
  classes: ["-1", "=up"],
  predict: (texts) => Float32Array.from(texts.flatMap((text) => (text.includes("good") ? [0.25, 0.75] : [0.5, 0.5]))),
  read(text) {
    const tokens = [...text.matchAll(/\w+/g)].map((m) => ({ text: m[0], start: m.index, end: m.index + m[0].length }));
    return { tokens, known: tokens.length, unreadFrom: null };
  },
});

async function score(content: Content, options = {}) {
  const stream = await openTextStream({ name: "new.csv", chunks: slices(file(content).bytes, 64) }, options);
  const batches = [];
  for await (const rows of scoreRows(classifier, stream)) batches.push(toScoredCells(stream, rows));
  let output = "";
  for await (const csv of serializeCsv(createScoredTable(stream, classifier.classes, batches), () => {})) output += csv;
  return Papa.parse(output.trimEnd(), { delimiter: "," }).data;
}

const input = csv([
  ["verdict", "post"],
  ["-0.5", "@shop good\nstuff"],
  ["=1+1", ""],
  ["-2+3", "so so"],
]);

test.each([
  ["CSV", input],
  ["gzip", gzip(input)],
  ["zip", zip({ "new.csv": input })],
])("%s keeps every row and column, and no cell can run as a formula", async (_, content) => {
  expect(await score(content)).toEqual([
    ["verdict", "post", "predicted_label", "probability_-1", "probability_=up", "verdict (2)"],
    ["-0.5", "@shop good\nstuff", "'=up", "0.250000", "0.750000", "sure"],
    ["'=1+1", "", "", "0.500000", "0.500000", "cannot-judge"],
    ["'-2+3", "so so", "-1", "0.500000", "0.500000", "unsure"],
  ]);
});

test("a Parquet file is read a row group at a time, and never whole", async () => {
  const posts = Array.from({ length: 1500 }, (_, row) => `Post ${row}: ${"so good ".repeat(50)}`);
  const bytes = parquet([["post"], ...posts.map((post) => [post])]);
  const reads = [];
  const stream = await openTexts(new File([bytes], "new.parquet"), {}, (share) => reads.push(share));
  const texts = [];
  let shareRead = 0;
  for await (const rows of scoreRows(classifier, stream)) {
    texts.push(...rows.map(({ cells }) => cells[0]));
    if (texts.length === 1200) shareRead = reads.at(-1);
  }
  expect(texts).toEqual(posts);
  expect(shareRead).toBeLessThan(0.9);
});

test.each([
  [["Great", "", "Well, good then", "Late, cold, wrong"]],
  [["Well, it was good", "Sadly, it broke at once", "Fine; I suppose, for now"]],
  [["good"]],
  [["Yes, it was good", "No, it broke", "Yes, quite so", "No, never again"]],
  [["Nice post, good comment", "It broke", "Fine"]],
  [["I paid 1,200 for it", "It cost 3,400 in all"]],
  [["Great review, thanks", '"So good', "bad", 'a heel of 3"']],
])("the plain list %j gives a row for each line", async (lines) => {
  expect((await score(`${lines.join("\n")}\n`)).slice(1).map(([text]) => text)).toEqual(lines);
});

test.each([
  ["no header and no first label", "It came late,\nA good fit,1\nIt tore,0\nSo good,1\n", 4, "It came late"],
  ["one column from Excel with semicolons", 'text\r\n"Warm;\nsoft"\r\nLate, cold\r\n', 2, "Warm;\nsoft"],
  ["unquoted commas before an id", "text,id\nLate, cold, wrong,1\nA good fit,2\n", 2, "Late, cold, wrong"],
  ["a name of two words", "Customer feedback\nA good fit\n", 1, "A good fit"],
])("a file with %s keeps its rows whole", async (_, content, count, first) => {
  const rows = (await score(content)).slice(1);
  expect([rows.length, rows[0][0]]).toEqual([count, first]);
});

test("a guessed encoding is reported", async () => {
  const bytes = Buffer.from("It\x92s tr\xe8s chic\nA na\xefve caf\xe9\n", "latin1");
  const { notes } = await openTextStream({ name: "new.csv", chunks: slices(bytes, 64) }, {});
  expect(notes).toEqual([expect.stringMatching(/seems to be in windows-1252/)]);
});

test("a chosen column is scored, and an unknown one refused", async () => {
  const content = "a,b\ngood,this is a much longer cell\n";
  expect((await score(content, { textColumns: ["a"] }))[1].at(-1)).toBe("sure");
  await expect(score(content, { textColumns: ["c"] })).rejects.toThrow(/no column "c"/);
});

test("the first rows are scored before an endless stream has been read", async () => {
  let chunksRead = 0;
  async function* endless() {
    for (; ; chunksRead++) yield file("a good day out\n".repeat(5000)).bytes;
  }
  const { value } = await scoreRows(classifier, await openTextStream({ name: "-", chunks: endless() }, {})).next();
  expect(value[0].prediction.label).toBe("=up");
  expect(chunksRead).toBeLessThan(10);
});

test("a line that cannot be parsed keeps its place and its content, and gets no label", async () => {
  const broken = '{"post": "a "good" one"}';
  const rows = await score(`{"post": "good"}\n${broken}\n{"post": "so so"}\n`);
  expect(rows[2]).toEqual([broken, "", "0.500000", "0.500000", "cannot-judge"]);
  expect(rows.map(([post]) => post)).toEqual(["post", "good", broken, "so so"]);
});
