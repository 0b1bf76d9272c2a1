import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { open, REVIEWS, read, summaryOf, TABLE, xlsx, zip } from "./testing/files";

const getTexts = (label) => REVIEWS.filter((row) => row[1] === label).map(([text]) => [text]);
const UNLABELLED = [["comment", "id"], ...Array.from({ length: 40 }, (_, i) => [`A new comment, number ${i}`, i])];

/** Replaces text in the XML parts of a workbook. */
function editParts(workbook, replacements) {
  const edit = (xml) => replacements.reduce((text, [from, to]) => text.replace(from, to), xml);
  return zip(
    Object.fromEntries(Object.entries(unzipSync(workbook)).map(([path, xml]) => [path, edit(strFromU8(xml))])),
  );
}

test("a chart sheet is passed over", async () => {
  const workbook = await xlsx({ Chart: [["x"]], Reviews: TABLE });
  const relationship = /relationships\/worksheet(?=" Target="worksheets\/sheet1)/;
  const edited = editParts(workbook, [[relationship, "relationships/chartsheet"]]);
  expect(await summaryOf(edited)).toMatchObject({ usable: 12, notes: [] });
});

test("the sheet with labels wins over a longer one, unless that has the chosen column", async () => {
  const workbook = await xlsx({ New: UNLABELLED, Coded: TABLE });
  expect(await read(workbook)).toEqual(REVIEWS);
  expect((await summaryOf(workbook, { textColumns: ["comment"] })).files[0].sheet).toBe("New");
});

test("like sheets merge by column name, without a sheet that repeats their rows", async () => {
  const workbook = await xlsx({
    Jan: TABLE.slice(0, 8),
    Copy: TABLE.slice(0, 4),
    Feb: [["Label", "Text", "note"], ...REVIEWS.slice(7).map(([text, label]) => [label, text, "x"])],
  });
  expect(await read(workbook)).toEqual(REVIEWS);
  const { files, notes } = await summaryOf(workbook);
  expect([files[0].sheet, notes]).toEqual(["Jan + Feb", [expect.stringMatching(/merged, not "Copy"/)]]);
  expect(await read(workbook, { sheet: "Jan + Feb" })).toEqual(REVIEWS);
  expect(await read(workbook, { sheet: "Jan" })).toEqual(REVIEWS.slice(0, 7));
});

test.each([
  [["positive", "negative"], [["Review"]]],
  [["praise", "faults"], []],
])("the sheets %j are the classes", async ([first, second], header) => {
  const workbook = await xlsx({
    [first]: [...header, ...getTexts("positive")],
    [second]: [...header, ...getTexts("negative")],
  });
  expect(await read(workbook)).toEqual([
    ...getTexts("positive").map(([text]) => [text, first]),
    ...getTexts("negative").map(([text]) => [text, second]),
  ]);
});

test("long ids and times keep their value", async () => {
  const times = REVIEWS.map((_, i) => new Date(Date.UTC(2024, 2, 5, 14, 22, i + 1)));
  const workbook = await xlsx({
    Sheet: [[...TABLE[0], "id", "when"], ...REVIEWS.map((row, i) => [...row, 777, times[i]])],
  });
  const { sourceRow } = await open(editParts(workbook, [[/>777</g, ">570306133677760513<"]]));
  expect(times.map((_, row) => sourceRow(row).cells.slice(2))).toEqual(
    times.map((time) => ["570306133677760513", time.toJSON()]),
  );
});
