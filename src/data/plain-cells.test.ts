import { expect, test } from "vitest";
import { csv, open, REVIEWS, read, summaryOf, TABLE } from "./testing/files";

test.each([
  ["a byte order mark", '\ufeff"text",label'],
  ["a space", " text , label "],
])("%s does not stick to a column's name", async (_, header) => {
  expect((await summaryOf(`${header}\n${csv(REVIEWS)}`)).files[0].columns).toEqual(["text", "label"]);
});

test("columns with one name can each be chosen", async () => {
  const content = csv([["text", "text", "label"], ...REVIEWS.map(([text, label]) => [`Re: ${text}`, text, label])]);
  expect((await read(content, { textColumns: ["1"] }))[0][0]).toBe(`Re: ${REVIEWS[0][0]}`);
  expect(await read(content, { textColumns: ["2"] })).toEqual(REVIEWS);
});

test.each(["\t", ";"])("a final blank line does not hide the separator %j of a short file", async (separator) => {
  // PapaParse guesses from ten lines, so only a shorter file misleads it.
  const rows = REVIEWS.slice(0, 8);
  expect(await read(`${csv(rows, { separator })}\n`)).toEqual(rows);
});

test("texts that look like numbers or truth values stay as they were typed", async () => {
  const rows = [...REVIEWS, ...["true", "01", "1.0", "1e3"].map((text) => [text, REVIEWS[0][1]])];
  expect(await read(csv([TABLE[0], ...rows]))).toEqual(rows);
});

test("a class of one row is listed as skipped, and the other classes are kept", async () => {
  const { dataset, skippedRows } = await open(csv([...TABLE, ["The only one of its kind", "mixed"]]));
  expect(dataset.classes).toEqual(["negative", "positive"]);
  expect([...skippedRows()].map(({ line }) => line)).toEqual([TABLE.length + 1]);
});
