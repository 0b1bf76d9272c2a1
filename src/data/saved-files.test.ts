import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { csv, file, jsonLines, open, REVIEWS, read, records, summaryOf, TABLE, xlsx, zip } from "./testing/files";

const TEXTS = REVIEWS.map(([text]) => text);
const labelled = (...labels: string[]) => TEXTS.map((text, i) => [text, labels[i % labels.length]]);
const only = (label: string) => REVIEWS.filter((row) => row[1] === label);
const BY_CLASS = [...only("positive"), ...only("negative")];
const indexed = (rows: string[][]) => rows.map((row, i) => [`${i}`, ...row]);

describe("headers", () => {
  test.each([
    [[["Nice post", "billing"], ...labelled("billing", "delivery")]],
    [[["Nice post", "spam"], ...labelled("spam", "ham")]],
    [[["No comment", "1"], ...labelled("0", "1")]],
    [[["Thanks", "comment"], ...labelled("comment", "question")]],
  ])("a first row that sounds like names is data (%#)", async (rows) => {
    expect(await read(csv(rows))).toEqual(rows);
  });

  test.each(["Hit Sentence", "Post Copy", "comment_text"])("%s,toxic above toxic rows is a header", async (name) => {
    const rows = labelled("toxic", "clean");
    expect(await summaryOf(csv([[name, "toxic"], ...rows]))).toMatchObject({ rows: 12, textColumns: [name] });
  });

  test("a header that looks like data is none", async () => {
    const rows = labelled("0", "1");
    expect(await summaryOf(csv([["email", "spam"], ...rows]))).toMatchObject({ rows: 12, labelColumn: "spam" });
    expect(await read(csv([["", "0", "1"], ...indexed(rows)]))).toEqual(rows);
  });
});

test.each([
  ["every text", () => true],
  ["every text of one class", (i: number) => i % 2 === 0],
])("an unquoted comma in %s is kept", async (_, hasComma) => {
  const rows = REVIEWS.map(([text, label], i) => [hasComma(i) ? `Well, ${text}` : text, label]);
  expect(await read([TABLE[0], ...rows].join("\n"))).toEqual(rows);
});

test.each([
  [["5 stars", "1 star", "5", "1.0 out of 5 stars"], 2],
  [["very negative", "Very_Negative", "positive", "'positive'"], 2],
  [["positive", "pos", "negative", "negative;;"], 2],
  [["4", "4,5", "5,0", "5"], 3],
])("the labels %j are %d classes, and lose no row", async (labels, count) => {
  const { summary } = await open(csv([TABLE[0], ...labelled(...labels)]));
  expect([summary.classes.length, summary.usable]).toEqual([count, 12]);
});

test("drawn stars are in order, and a dash is no label", async () => {
  const { dataset, summary } = await open(csv([TABLE[0], ...labelled("★★★★★", "★☆☆☆☆", "★★★☆☆", "-")]));
  expect([dataset.classes, summary.skipped]).toEqual([["★☆☆☆☆", "★★★☆☆", "★★★★★"], { "no label": 3 }]);
});

test.each([
  ["Filiale", "Bewertung", ["1", "3", "5"]],
  ["Pays", "Codage", ["positif", "négatif", "neutre"]],
  ["verdict", "mine", ["a", "b", "c"]],
])("%s is passed over for %s", async (other, label, values) => {
  const rows = labelled(...values).map(([text, value], i) => [text, i % 2 ? "yes" : "no", value, "a"]);
  expect((await summaryOf(csv([["text", other, label, "predicted_label"], ...rows]))).labelColumn).toBe(label);
});

test("an average next to a total is no review", async () => {
  const rows = labelled("1", "3", "5");
  expect(await read(`${csv([TABLE[0], ...rows])}Total,36\nAverage,3\n`)).toEqual(rows);
});

test("a lone average is a footer only if it is the mean of the ratings", async () => {
  const rows = labelled("1", "3", "5");
  expect(await read(csv([TABLE[0], ...rows, ["Average", "3"]]))).toEqual(rows);
  const high = [...labelled("3", "5", "5", "5"), ["Average", "3"]];
  expect(await read(csv([TABLE[0], ...high]))).toEqual(high);
});

test("a Hugging Face Parquet file gives its labels' names, and none for -1", async () => {
  const features = { text: { dtype: "string" }, label: { names: ["positive", "negative"] } };
  const buffer = parquetWriteBuffer({
    columnData: [
      { name: "text", data: [...TEXTS, "Hidden"], type: "STRING" },
      { name: "label", data: [...TEXTS.map((_, i) => BigInt(i % 2)), -1n], type: "INT64" },
    ],
    kvMetadata: [{ key: "huggingface", value: JSON.stringify({ info: { features } }) }],
  });
  expect(await read(new Uint8Array(buffer))).toEqual(REVIEWS);
});

test("a workbook's sheet of texts wins over a longer one of figures", async () => {
  const daily = Array.from({ length: 40 }, (_, i) => [i, i * i]);
  expect(await read(await xlsx({ Daily: daily, Reviews: TABLE }))).toEqual(REVIEWS);
});

test("rows that a spreadsheet put into one cell each are refused by name", async () => {
  await expect(open(await xlsx({ Sheet: TABLE.map((row) => [row.join(",")]) }))).rejects.toThrow(/single cell/);
});

const all = records([TABLE[0], ...BY_CLASS]);
const textsOf = (label: string) => only(label).map(([text]) => text);
const items = csv([["name", "dept"], ...TEXTS.slice(0, 6).map((text, i) => [text, "mw"[i % 2]])]);
const [top, bottom] = [csv([TABLE[0], ...only("positive")]), csv([TABLE[0], ...only("negative")])];

test.each([
  ["JSON in parts", JSON.stringify({ train: all.slice(0, 8), test: all.slice(8) })],
  ["JSON by class", JSON.stringify({ positive: textsOf("positive"), negative: textsOf("negative") })],
  ["indented objects", all.map((record) => JSON.stringify(record, null, 2)).join("\n")],
  ["a file a class", ["positive", "negative"].map((label) => file(textsOf(label).join("\n"), `shop_${label}.txt`))],
  ["a table in two formats", zip({ "a.csv": csv([TABLE[0], ...BY_CLASS]), "a.jsonl": jsonLines(TABLE), "b.txt": "" })],
  ["a table beside its parts", zip({ "all.csv": csv(TABLE), "train_1.csv": top, "train_2.csv": bottom })],
  [
    "an archive with other files",
    [
      file(
        zip({ "about.txt": "Made by us\nPlease cite it", "items.csv": items, "r.csv": top + csv(only("negative")) }),
        "shop.zip",
      ),
    ],
  ],
  ["two column orders", [file(csv(only("positive"))), file(csv(only("negative").map((row) => row.toReversed())))]],
  [
    "a data frame's X and y",
    TABLE[0].map((name, i) => file(csv([["", name], ...indexed(BY_CLASS.map((row) => [row[i]]))]), `${"Xy"[i]}.csv`)),
  ],
])("every row is read once from %s", async (_, input) => {
  expect(await read(input)).toEqual(BY_CLASS);
});

test("a file of one class is not cut at its commas", async () => {
  const texts = TEXTS.map((text, i) => `${i % 2 ? "Well" : "Yes"}, ${text}`);
  const rows = await read([file(texts.join("\n"), "pos.txt"), file(TEXTS.join("\n"), "neg.txt")]);
  expect(rows.slice(0, 12)).toEqual(texts.map((text) => [text, "pos"]));
});

test("texts that start with a space are not joined to the cell before", async () => {
  const rows = [...REVIEWS.map(([text, label]) => [` ${text}`, label]), [" Fine, really", "positive"]];
  expect(await read(indexed(rows.map((row) => row.toReversed())).join("\n"))).toEqual(rows);
});

test("files that only share a name and a length are both read", async () => {
  expect(await read(zip({ "a.csv": top, "a.tsv": bottom }))).toEqual(BY_CLASS);
});

test.each([
  ["in prose", "Direct flights, positive \nnews at last", []],
  ["where other texts span lines", "I say,positive\nnews at last", Array(3).fill(["Two\nlines", "positive"])],
])("a quoted line that ends like a row stays in its cell %s", async (_, text, earlier) => {
  const rows = [...REVIEWS, ...earlier, [text, "negative"]];
  expect(await read(csv([TABLE[0], ...rows]))).toEqual(rows);
});
