import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { InputError } from "../../data/input-error";
import { readVectorFile } from "./file";

const read = (content, words) => readVectorFile(new Blob([content]), words, async () => {});

test.each([
  ["no header", "good 1 2\nbad -3 4e-1\n"],
  ["a header with wrong counts, and trailing spaces", "999 7\ngood 1 2 \nbad -3 .4 \n"],
  ["a byte order mark, tabs, Windows line ends and no last one", "\ufeff2 2\r\ngood\t1\t2\r\n\r\nbad\t-3\t0.4"],
  ["an entry with a space in it, and a repeat", "good 1 2\nbad idea 9 9\nbad -3 0.4\nbad 8 8\n"],
  ["capitals, which count only where the exact word is missing", "BAD 7 7\nGood 1 2\nGOOD 6 6\nbad -3 0.4\n"],
])("reads a file with %s", async (_, content) => {
  const { width, get } = await read(content, ["bad", "good", "absent"]);
  expect([width, get("good"), get("bad"), get("absent")]).toEqual([
    2,
    Float32Array.of(1, 2),
    Float32Array.of(-3, 0.4),
    undefined,
  ]);
});

test("keeps only the words needed, even one whose bytes two slices share", async () => {
  const filler = "a 0 0 0\n".repeat(2 ** 17 - 1);
  const { get } = await read(`${filler}smile:😀 1 2 3\n`, ["smile:😀"]);
  expect([get("smile:😀"), get("a")]).toEqual([Float32Array.of(1, 2, 3), undefined]);
});

test.each([
  ["", /holds no vectors/],
  ["text,label\ngood day,1\n", /a word and its numbers/],
  ["1 2\ngood \0\u0001\ufffd", /a word and its numbers/],
  ["x".repeat(200_000), /a word and its numbers/],
  ["bad 1 2\ngood 1", /Line 2 .* 2 numbers/],
  ["bad 1 2\n\ngood 1 nan\n", /Line 3 /],
  [`good${" 1".repeat(513)}`, /at most 512 wide/],
  ["gut 1 2\n", /none of the training texts' words/],
])("refuses bad file %#", async (content, message) => {
  const error = await read(content, ["good"]).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

const REAL = "../shared/data/resources";

test.skipIf(!existsSync(REAL)).each([
  ["fasttext-first200.vec", 10, -0.65992],
  ["glove-sample.txt", 50, 0.418],
])("reads %s (skipped without ../shared)", async (name, width, first) => {
  const vector = (await read(readFileSync(`${REAL}/${name}`), ["the"])).get("the");
  expect([vector.length, vector[0]]).toEqual([width, Math.fround(first)]);
});
