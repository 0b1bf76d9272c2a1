import { expect, test } from "vitest";
import { indices, seededRandom } from "../../data/random";
import { csv, open } from "../../data/testing/files";
import { textSettings } from "../../text/settings";
import { createTokenizer } from "../../text/tokenize";
import { TestBrowser } from "./browser";
import { scoreSlices } from "./slices";

const tokenizer = createTokenizer(textSettings.parse({}));
const ALL = { slices: [], search: "", word: null, band: null, cell: null, onlyMistakes: false };

/** A row is its text, its label, the model's probability of "positive", and its other cells. */
async function browserOf(rows, columns = []) {
  const table = [["text", "label", ...columns], ...rows.map(([text, label, , ...cells]) => [text, label, ...cells])];
  const { dataset } = await open(csv(table), { textColumns: ["text"], labelColumn: "label" });
  const probabilities = Float32Array.from(rows.flatMap((row) => [1 - row[2], row[2]]));
  const read = (text) => ({ tokens: tokenizer.tokens(text), known: 0, unreadFrom: null });
  return new TestBrowser(dataset, { rows: indices(rows.length), probabilities }, read, async () => {});
}

const small = await browserOf(
  [
    ["I don’t like it", "negative", 0.75, "North"],
    ["Nothing to know, but fine?", "positive", 0.125, "north "],
    ["No. See https://a.example/?q=1", "negative", 0, "South"],
    ["Lovely 😀 knot", "positive", 0.9375, ""],
    ["Awful :(", "negative", 0.4375, "North"],
    ["Great!", "positive", 0.875, "South"],
  ],
  ["shop"],
);
const slice = async (name) => (await small.slices()).find((each) => each.name === name);
const rowsOf = async (query) => (await small.texts({ ...ALL, ...query }, 0, 10)).texts.map(({ row }) => row);

test.each([
  ["Negation", [2, 1, 0]],
  ["Question", [1]],
  ["Contrast (but, however)", [1]],
  ["Emoji or emoticon", [3, 4]],
  ["North", [1, 0, 4]],
  ["(blank)", [3]],
  ["6 to 8 characters", [5, 4]],
])("the slice %s holds rows %j, the most confident first", async (name, rows) => {
  expect(await rowsOf({ slices: [await slice(name)] })).toEqual(rows);
});

test("filters combine, and the matrix follows them", async () => {
  const slices = [await slice("North"), await slice("Negation")];
  expect(await rowsOf({ onlyMistakes: true })).toEqual([1, 0]);
  expect(await rowsOf({ slices, cell: { truth: 0, predicted: 1 } })).toEqual([0]);
  expect(await rowsOf({ slices, search: "FINE" })).toEqual([1]);
  expect(await rowsOf({ band: { from: 0.9, to: 1 } })).toEqual([2, 3]);
  expect(await rowsOf({ band: { from: 0, to: 0.75 } })).toEqual([4]);
  expect((await small.breakdown({ ...ALL, slices: slices.slice(0, 1) }, null)).confusion).toEqual([
    [1, 1],
    [1, 0],
  ]);
});

test("a word is the model's token, not a run of letters", async () => {
  const { texts } = await small.texts({ ...ALL, word: "not" }, 0, 10);
  expect(texts.map(({ parts }) => parts)).toEqual([["I do", "n’t", " like it"]]);
});

test("calibration and thresholds agree with a count by hand", async () => {
  const { bands, gap, trades } = await small.confidence(ALL);
  expect(bands.map(({ from, rows, meanConfidence, accuracy }) => [from, rows, meanConfidence, accuracy.value])).toEqual(
    [
      [0.5, 1, 0.5625, 1],
      [0.7, 1, 0.75, 0],
      [0.8, 2, 0.875, 0.5],
      [0.9, 2, 0.96875, 1],
    ],
  );
  expect(gap).toBeCloseTo((0.4375 + 0.75 + 2 * 0.375 + 2 * 0.03125) / 6);
  const at = (percent) => [trades[percent].rows, trades[percent].accuracy.value];
  expect([0, 75, 76, 99].map(at)).toEqual([
    [6, 4 / 6],
    [5, 3 / 5],
    [4, 3 / 4],
    [1, 1],
  ]);
});

test("numbers are cut into ranges and dates into periods, however they are written", async () => {
  const rows = Array.from({ length: 100 }, (_, i) => [
    `Review number ${i}`,
    i % 2 ? "positive" : "negative",
    0.9,
    i < 95 ? `${i},5` : "n/a",
    (1000 * (i + 1)).toLocaleString("en"),
    `${1 + (i % 25)}/${1 + Math.floor(i / 50)}/2024`,
  ]);
  const slices = await (await browserOf(rows, ["price", "followers", "day"])).slices();
  const of = (column) => slices.filter(({ group }) => group === column).map(({ name, rows }) => `${name}: ${rows}`);
  expect(of("price")).toEqual([
    ...["0,5 to 18,5: 19", "19,5 to 37,5: 19", "38,5 to 56,5: 19", "57,5 to 75,5: 19", "76,5 to 94,5: 19"],
    "(no number): 5",
  ]);
  expect(of("followers")[1]).toBe("21,000 to 40,000: 20");
  expect(of("day")).toEqual(["2024-01: 50", "2024-02: 50"]);
});

test("a day is the one written, as in a report, whatever the time zone", async () => {
  const rows = Array.from({ length: 20 }, (_, i) => [
    `Review number ${i}`,
    i % 2 ? "positive" : "negative",
    0.9,
    `2015-02-24 23:${10 + i}:00 -0800`,
  ]);
  const slices = await (await browserOf(rows, ["created"])).slices();
  expect(slices.filter(({ isColumn }) => isColumn)).toMatchObject([{ name: "2015-02-24", rows: 20 }]);
});

/** 1,000 texts in 20 slices, right with the chance that is given for each one's slice. */
function verdicts(seed, chanceIn, sliceOf = (place) => place % 20) {
  const random = seededRandom(seed, "mistakes");
  const rows = indices(1000);
  const parts = Int8Array.from(rows, sliceOf);
  const predicted = rows.map((place) => Number(random() >= chanceIn(parts[place])));
  const facet = { group: "shop", isColumn: true, names: Array.from(indices(20), String), parts };
  return scoreSlices({ rows, labels: new Int32Array(1000), predicted }, [facet], rows).map(({ verdict }) => verdict);
}

test("a weak slice is found, and chance alone raises an alarm in under one test set in twenty", () => {
  expect(verdicts(1, (part) => (part === 7 ? 0.4 : 0.85))).toEqual(Array(20).fill("not weak").with(7, "weak"));
  const alarms = indices(400).filter((seed) => verdicts(seed, () => 0.85).includes("weak"));
  expect(alarms.length).toBeLessThan(20);
});

test("a thin slice is never called weak", () => {
  expect(
    verdicts(
      1,
      (part) => 1 - part,
      (place) => Number(place < 29),
    ),
  ).toEqual(["not weak", "too few"]);
});

test("retweet-like duplicates do not make slices weak by chance", () => {
  const rows = indices(2000);
  const groups = rows.map((row) => row - (row % 5));
  const parts = Int8Array.from(groups, (group) => (group / 5) % 10);
  const facet = { group: "shop", isColumn: true, names: Array.from(indices(10), String), parts };
  const countFalseAlarms = (groupIds) =>
    indices(100).filter((seed) => {
      const random = seededRandom(seed, "mistakes");
      const errors = rows.map(() => Number(random() >= 0.8));
      const testRows = { rows, labels: new Int32Array(2000), predicted: groups.map((group) => errors[group]) };
      return scoreSlices(testRows, [facet], groupIds).some(({ verdict }) => verdict === "weak");
    }).length;
  expect(countFalseAlarms(rows)).toBeGreaterThan(40);
  expect(countFalseAlarms(groups)).toBeLessThan(8);
});
