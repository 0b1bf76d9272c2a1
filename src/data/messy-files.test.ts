import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { InputError } from "./input-error";
import {
  csv,
  file,
  gzip,
  jsonLines,
  open,
  parquet,
  REVIEWS,
  read,
  records,
  summaryOf,
  TABLE,
  xlsx,
  zip,
} from "./testing/files";

const body = csv(REVIEWS);
const bytesOf = (latin1: string) => Buffer.from(latin1, "latin1");

test.each([
  ["a sep= line", `sep=;\r\n${csv(TABLE, { separator: ";" })}`],
  ["mixed line ends", TABLE.map((row, i) => row.join(",") + ["\n", "\r\n", "\r"][i % 3]).join("")],
  ["a title and blank rows above", `Spring survey\n\nExported:,4 March\n,\n${csv(TABLE)}`],
  ["a title above a table with no header", `Spring survey\n${body}`],
  ["a totals row and blank rows below", `${csv(TABLE)},\nTotal,12\n,\n`],
  ["a header repeated by joining files", csv(TABLE.slice(0, 7)) + csv([TABLE[0], ...TABLE.slice(7)])],
  ["a survey question as a name", `What did you think of your order?,Mood\n${body}`],
  ["names in another language", `Bewertung,Klasse\n${body}`],
  ["blank and repeated names", csv([["", "text", "text", "label"], ...REVIEWS.map(([t, l], i) => [`${i}`, t, "", l])])],
  ["a data frame's column numbers", `0,1\n${body}`],
  ["R's row numbers", csv([TABLE[0], ...REVIEWS.map((row, i) => [`${i + 1}`, ...row])], { quoteAll: true })],
  ["a space after each comma", TABLE.map((row) => `"${row[0]}", "${row[1]}"\n`).join("")],
  ["a separator at the end of each row", `text,label\n${body.replaceAll("\n", ",\n")}`],
  ["JSON in a Markdown fence", `\`\`\`json\n${JSON.stringify(records(TABLE))}\n\`\`\`\n`],
  ["a comment above JSON", `// exported\n${JSON.stringify(records(TABLE), null, 2)}`],
  ["trailing commas in JSON Lines", jsonLines(TABLE).replaceAll("}", ",}")],
  ["a JSON Lines file with a comment", `// exported\n${jsonLines(TABLE)}`],
])("the table is found with %s", async (_, content) => {
  expect(await read(content)).toEqual(REVIEWS);
});

test("a sorted file with no header keeps the small class at its top", async () => {
  const rows = [
    ["Wrong bill", "billing"],
    ["Charged twice", "billing"],
    ["Refund please", "billing"],
  ];
  for (let i = 0; i < 200; i++) rows.push([`My parcel number ${i} is late`, "delivery"]);
  expect(await read(csv(rows))).toEqual(rows);
});

describe("quotes and separators inside texts", () => {
  const withTexts = (...texts: string[]) => REVIEWS.map(([text, label], i) => [texts[i - 4] ?? text, label]);
  const unquoted = (rows: string[][], separator: string) =>
    [TABLE[0], ...rows].map((row) => row.join(separator)).join("\n");

  test.each(["\t", ","])("a stray quote and a later one merge no rows (%j)", async (separator) => {
    const rows = withTexts('"Best ever', "plain", 'the heel is 3"');
    expect(await read(unquoted(rows, separator))).toEqual(rows);
  });

  test("a stray quote far down a quoted file merges no rows", async () => {
    const many = Array.from({ length: 9000 }, (_, i) => [`Review, number ${i} of many`, i % 2 ? "up" : "down"]);
    const tail = [
      ['"Best ever', "up"],
      ['a heel of 3"', "down"],
      ['"never closed', "up"],
      ["last", "down"],
    ];
    const content = csv([TABLE[0], ...many]) + tail.map((row) => `${row.join(",")}\n`).join("");
    expect(await read(content)).toEqual([...many, ...tail]);
    expect((await summaryOf(content)).notes).toEqual([expect.stringMatching(/2 rows had a stray quote.*line 9002/)]);
  });

  test("an unquoted comma in a text is kept", async () => {
    const rows = withTexts("Warm, soft, and cheap");
    expect(await read(unquoted(rows, ","))).toEqual(rows);
  });

  test("a TSV with one comma in every text is not cut at the commas", async () => {
    const rows = REVIEWS.map(([text, label]) => [`Well, ${text}`, label]);
    expect(await read(rows.map((row) => row.join("\t")).join("\n"))).toEqual(rows);
  });

  test("quotes escaped with a backslash are read", async () => {
    const rows = withTexts('A "wool", they said', 'Not "silk"');
    expect(await read(csv([TABLE[0], ...rows]).replace(/""(?=[^,]|, |",)/g, '\\"'))).toEqual(rows);
  });
});

describe("encodings", () => {
  const twice = (first: string, second: string) => `text,label\n${`${first},1\n${second},0\n`.repeat(4)}`;

  test.each([
    ["windows-1252", "It\x92s tr\xe8s chic for \x8080", "\x93Na\xefve\x94 caf\xe9", "It’s très chic for €80"],
    [
      "gb18030",
      "\xd5\xe2\xb8\xf6\xca\xd6\xbb\xfa\xb7\xc7\xb3\xa3\xba\xc3",
      "\xd6\xca\xc1\xbf\xcc\xab\xb2\xee\xc1\xcb",
      "这个手机非常好",
    ],
    [
      "shift_jis",
      "\x82\xc6\x82\xc4\x82\xe0\x97\xc7\x82\xa2\x82\xc5\x82\xb7",
      "\x94\x7a\x91\x97\x82\xaa\x92\x78\x82\xad\x82\xc4\x8e\x63\x94\x4f\x82\xc5\x82\xb5\x82\xbd\x81\x42\x82\xb1\x82\xcc\x8f\xa4\x95\x69\x82\xcd\x82\xe0\x82\xa4\x94\x83\x82\xa2\x82\xdc\x82\xb9\x82\xf1",
      "とても良いです",
    ],
    [
      "euc-kr",
      "\x8c\x63\xbe\xe7\xb2\xe1\xc0\xcc\x20\xc1\xa4\xb8\xbb\x20\xb8\xc0\xc0\xd6\xbe\xee\xbf\xe4",
      "\xb9\xe8\xbc\xdb\xc0\xcc\x20\xb3\xca\xb9\xab\x20\xb4\xc0\xb8\xae\xb0\xed\x20\xc7\xb0\xc1\xfa\xb5\xb5\x20\xc1\xc1\xc1\xf6\x20\xbe\xca\xbd\xc0\xb4\xcf\xb4\xd9",
      "똠양꿍이 정말 맛있어요",
    ],
  ])("%s is recognised", async (encoding, first, second, expected) => {
    const { dataset, summary } = await open(bytesOf(twice(first, second)));
    expect([summary.files[0].encoding, dataset.texts[0]]).toEqual([encoding, expected]);
  });

  test.each([
    ["utf-8", Buffer.from("So good 😍"), "So good 😍"],
    ["windows-1252", bytesOf("It\x92s a caf\xe9"), "It’s a café"],
  ])("%s is recognised from a single late row", async (encoding, text, expected) => {
    const { dataset, summary } = await open(Buffer.concat([bytesOf(body.repeat(1500)), text, bytesOf(",positive\n")]));
    expect([summary.files[0].encoding, dataset.texts.at(-1)]).toEqual([encoding, expected]);
  });

  test.each(["So good 😍 at the café", "Очень хорошо", "这个手机非常好"])(
    "one truncated character leaves %s in UTF-8",
    async (text) => {
      const truncated = Buffer.from("Cut 😍").subarray(0, -1);
      const { dataset } = await open(Buffer.concat([Buffer.from(twice(text, "tea")), truncated, bytesOf(",1\n")]));
      expect([dataset.texts[0], dataset.texts.at(-1)]).toEqual([text, "Cut \ufffd"]);
    },
  );

  test("one valid and one truncated character are UTF-8", async () => {
    const truncated = Buffer.from(`${twice("tea", "coffee")}It’s bad,0\nCut ’`).subarray(0, -1);
    const { dataset } = await open(Buffer.concat([truncated, bytesOf(",1\n")]));
    expect(dataset.texts.slice(-2)).toEqual(["It’s bad", "Cut \ufffd"]);
  });

  test("a chosen encoding wins", async () => {
    expect((await read(bytesOf(twice("caf\xe9", "tea")), { encoding: "windows-1251" }))[0][0]).toBe("cafй");
  });
});

test("every skipped row has its reason and line", async () => {
  const extra = ',\n,positive\n"two\nlines",N/A\nboth,"positive,negative"\na,b,c,d\nodd one,unsure\nTotal,18\n';
  const { summary, skippedRows } = await open(`Title\n${csv(TABLE)}${extra}`);
  expect([...skippedRows()].map(({ line, reason }) => `${line} ${reason}`)).toEqual([
    "1 above the table",
    "15 blank row",
    "16 empty text",
    "17 no label",
    "19 several labels",
    "20 malformed row",
    "21 class too small",
    "22 totals row",
  ]);
  expect(summary).toMatchObject({ rows: 20, usable: 12, smallClasses: ["unsure"] });
});

test("a broken line of JSON Lines is skipped, and long ids keep their digits", async () => {
  const first = '{"text": "Fine", "label": "positive", "user": {"id": 570306133677760513}}\n{"text": oops}\n';
  const { summary, sourceRow } = await open(first + jsonLines(TABLE));
  expect(summary.skippedExamples).toMatchObject([{ line: 2, reason: "malformed row" }]);
  expect([summary.files[0].columns[2], sourceRow(0).cells[2]]).toEqual(["user.id", "570306133677760513"]);
});

test("a workbook gives its fullest sheet or the chosen one, with typed cells as text", async () => {
  const stars = [
    ["When", "Review", "Stars"],
    ...REVIEWS.slice(0, 8).map(([text], i) => [new Date(Date.UTC(2024, 2, 4)), text, i % 2]),
  ];
  const workbook = await xlsx({ Cover: [["Report"]], Stars: stars, Reviews: [["Title"], [], ...TABLE] });
  expect(await read(workbook)).toEqual(REVIEWS);
  expect((await open(workbook, { sheet: "stars" })).sourceRow(1)).toMatchObject({
    line: 3,
    cells: ["2024-03-04", REVIEWS[1][0], "1"],
  });
  await expect(open(workbook, { sheet: "Nope" })).rejects.toThrow(/no sheet "Nope".*"Cover"/);
});

/** Overwrites the size that a one-file archive states for its file. */
function withStatedSize(archive: Uint8Array, size: number): Uint8Array {
  const bytes = Buffer.from(archive);
  bytes.writeUInt32LE(size, 22);
  bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

const half = (bytes: Uint8Array) => bytes.slice(0, bytes.length / 2);

test.each([
  ["an empty file", "", /empty/],
  ["blank lines", "\n \n", /empty/],
  ["a header alone", "text,label\n", /empty below its header/],
  ["a PDF", "%PDF-1.7\n", /PDF/],
  ["an image", bytesOf("\x89PNG\r\n\x1a\n\0\0"), /image/],
  ["an old workbook", bytesOf("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), /old/],
  ["a web page", "<!DOCTYPE html><html>", /web page/],
  ["other binary data", Uint8Array.from({ length: 4000 }, (_, i) => (i * i * 31 + i) % 251), /binary/],
  ["a model", zip({ "manifest.json": "{}", "model.json": "{}", "weights.f32": "" }), /trained model/],
  ["a Word document", zip({ "[Content_Types].xml": "", "word/document.xml": "" }), /office document/],
  ["a cut-off zip", half(zip({ "a.csv": body })), /cut off/],
  ["a cut-off gzip", half(gzip(body)), /cut off/],
  ["a cut-off Parquet file", half(parquet(TABLE)), /cut off/],
  ["cut-off JSON", JSON.stringify(records(TABLE)).slice(0, -30), /cut off/],
  ["cut-off JSON Lines", jsonLines(TABLE).slice(0, -9), /cut off.*line 12/],
  ["a CSV cut off in a quoted cell", `${csv(TABLE)}"It was, all in\nall`, /cut off.*line 14/],
  [
    "an archive that states a size past the limit",
    withStatedSize(zipSync({ "a.csv": new Uint8Array(6e5) }, { level: 0 }), 6e8),
    /500 MB/,
  ],
  ["an archive that holds more than it states", withStatedSize(zip({ "a.csv": body }), 200), /damaged/],
  ["a cell past the limit", `${csv(TABLE)}${"a".repeat(1_000_001)},positive\n`, /Line 14.*1 MB/],
  ["too many rows", "a,1\n".repeat(2_000_001), /2 million/],
])("%s is refused", async (_, content, words) => {
  const error = await open([file(content)]).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(words);
});
