import fc from "fast-check";
import { expect, test } from "vitest";
import type { Dataset, Split } from "./dataset";
import { seededRandom } from "./random";
import { splitDataset } from "./split";
import { csv, open, REVIEWS } from "./testing/files";

const random = seededRandom(1, "texts");
const sentence = (words = 14) => Array.from({ length: words }, () => `w${Math.floor(random() * 5000)}`).join(" ");
const sentences = (count: number) => Array.from({ length: count }, () => sentence());

function dataset(texts: string[], label: (row: number) => number, role = (_: number) => 0): Dataset {
  const labels = Int32Array.from(texts, (_, row) => label(row));
  return {
    texts,
    labels,
    classes: [...new Set(labels)].map(String),
    unseenClasses: [],
    roles: Uint8Array.from(texts, (_, row) => role(row)),
  };
}

const partsOf = ({ train, validation, test }: Split) => [train, validation, test];
const sideOf = (split: Split, row: number) => partsOf(split).findIndex((part) => part.includes(row));

test("a sorted, unbalanced file is split 72/8/20 in each class, by the seed", () => {
  const data = dataset(sentences(1000), (row) => Number(row >= 900));
  const split = splitDataset(data, { seed: 1 });
  const counts = partsOf(split).map((part) =>
    [0, 1].map((label) => part.filter((row) => data.labels[row] === label).length),
  );
  expect(counts).toEqual([
    [648, 72],
    [72, 8],
    [180, 20],
  ]);
  expect(splitDataset(data, { seed: 1 })).toEqual(split);
  expect(splitDataset(data, { seed: 2 }).test).not.toEqual(split.test);
});

test("every row is in one part, and every class in all three", () => {
  const property = fc.property(fc.array(fc.integer({ min: 3, max: 30 }), { minLength: 2 }), fc.nat(), (sizes, seed) => {
    const labels = sizes.flatMap((size, label) => new Array(size).fill(label));
    const parts = partsOf(
      splitDataset(
        dataset(sentences(labels.length), (row) => labels[row]),
        { seed },
      ),
    );
    expect(parts.flatMap((part) => [...part]).sort((a, b) => a - b)).toEqual([...labels.keys()]);
    for (const part of parts) expect(new Set(part.map((row) => labels[row])).size).toBe(sizes.length);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each<[string, (text: string) => string]>([
  ["retweets", (text) => `RT @someone:  ${text.toUpperCase()}! https://t.co/x1`],
  ["copies with a word changed", (text) => text.split(" ").with(6, "other").join(" ")],
  ["excerpts", (text) => text.split(" ").slice(5, 9).join(" ")],
  ["longer texts that quote them", (text) => `${sentence(30)} ${text} ${sentence(30)}`],
])("texts and %s stay on one side", (_, copy) => {
  const originals = sentences(200);
  const split = splitDataset(
    dataset([...originals, ...originals.map(copy)], (row) => row % 2),
    { seed: 1 },
  );
  expect([...originals.keys()].filter((row) => sideOf(split, row) !== sideOf(split, row + 200))).toEqual([]);
  expect([split.test.length, split.testNearCopies]).toEqual([80, 0]);
});

test.each([4, 5, 7, 10, 16, 30])(
  "texts of %i words and three copies with a word replaced stay on one side",
  (length) => {
    const originals = Array.from({ length: 100 }, () => sentence(length));
    const replaceWord = (text) =>
      text
        .split(" ")
        .with(Math.floor(random() * length), sentence(1))
        .join(" ");
    const texts = originals.flatMap((text) => [replaceWord(text), text, replaceWord(text), replaceWord(text)]);
    const split = splitDataset(
      dataset(texts, (row) => (row >> 2) % 2),
      { seed: 1 },
    );
    expect([...texts.keys()].filter((row) => sideOf(split, row) !== sideOf(split, row & ~3))).toEqual([]);
    expect([split.test.length, split.testNearCopies]).toEqual([80, 0]);
  },
);

test("short texts that share only frequent words are not near-duplicates", () => {
  const texts = Array.from({ length: 200 }, (_, row) => `it was thing${row} today`);
  const split = splitDataset(
    dataset(texts, (row) => row % 2),
    { seed: 1 },
  );
  expect([split.test.length, split.testNearCopies]).toEqual([40, 0]);
});

test("a common phrase does not chain the texts that hold it", () => {
  const texts = [
    ...Array.from({ length: 100 }, () => `thank you so much ${sentence(8)}`),
    "thank you so much",
    ...sentences(199),
  ];
  const split = splitDataset(
    dataset(texts, (row) => row % 2),
    { seed: 1 },
  );
  expect(new Set([...texts.keys()].slice(0, 100).map((row) => sideOf(split, row))).size).toBe(3);
});

test("texts written to a template still split, and their near copies are counted", () => {
  const template = (i: number) =>
    `${i % 2 ? "I would never buy this again" : "It is the best that I ever had"} item${i}`;
  const split = splitDataset(
    dataset(
      Array.from({ length: 50 }, (_, i) => template(i)),
      (row) => row % 2,
    ),
    { seed: 1 },
  );
  expect([partsOf(split).map((part) => part.length), split.testNearCopies]).toEqual([[36, 4, 10], 10]);
});

test("a class of one repeated text is trained on; with nothing else, the split is refused", () => {
  const data = dataset([...sentences(20), "same", "Same", "SAME"], (row) => Number(row >= 20));
  expect([...splitDataset(data, { seed: 1 }).train.slice(-3)]).toEqual([20, 21, 22]);
  expect(() =>
    splitDataset(
      dataset([..."aaabbb"], (row) => Number(row > 2)),
      { seed: 1 },
    ),
  ).toThrow(/too few different texts/);
});

test.each([6, 200])("%i groups that share stock texts are split, with no group or text in two parts", (groupCount) => {
  const stockTexts = ["Love it", "Runs small", "Great dress"];
  const texts = sentences(1200).map((text, row) => (row % 4 === 0 ? stockTexts[(row / 4) % 3] : text));
  const groups = Int32Array.from(texts, (_, row) => Math.floor((row * groupCount) / texts.length));
  for (const seed of [1, 2, 3]) {
    const split = splitDataset({ ...dataset(texts, (row) => (row >> 2) % 2), groups }, { seed });
    for (const ids of [groups, texts]) {
      const idsByPart = partsOf(split).flatMap((part) => [...new Set(Array.from(part, (row) => ids[row]))]);
      expect(new Set(idsByPart).size).toBe(idsByPart.length);
    }
    const [trainCount, validationCount, testCount] = partsOf(split).map((part) => part.length);
    expect(trainCount + validationCount + testCount + split.excludedCopies).toBe(1200);
    expect(trainCount).toBeGreaterThanOrEqual(600);
    expect(validationCount).toBeGreaterThan(60);
    expect(testCount).toBeGreaterThanOrEqual(200);
    expect(split.testNearCopies).toBe(0);
  }
});

test("a class of one text that every group has is trained on, and not tested", () => {
  const texts = sentences(200).map((text, row) => (row % 20 === 0 ? "thanks" : text));
  const data = dataset(texts, (row) => (row % 20 === 0 ? 2 : row % 2));
  const split = splitDataset({ ...data, groups: data.labels.map((_, row) => row - (row % 20)) }, { seed: 1 });
  expect(partsOf(split).map((part) => part.some((row) => texts[row] === "thanks"))).toEqual([true, false, false]);
});

test("a test file keeps its rows, has its overlap counted, and moves no other row", () => {
  const own = sentences(100);
  const splitWith = (extra: string[]) =>
    splitDataset(
      dataset(
        [...own, ...extra],
        (row) => row % 2,
        (row) => (row < 100 ? 0 : 2),
      ),
      { seed: 1 },
    );
  const clean = splitWith(sentences(3));
  const leaky = splitWith([own[0].toUpperCase(), `${own[1]} ${own[2]}`, sentence(), own[3]]);
  expect([[...leaky.test], leaky.testOverlap, clean.testOverlap]).toEqual([[100, 101, 102, 103], 2, 0]);
  expect([leaky.train, leaky.validation, leaky.validation.length]).toEqual([clean.train, clean.validation, 10]);
});

test("a group column keeps each group on one side", async () => {
  const rows = sentences(120).map((text, i) => [text, REVIEWS[i % 2][1], `author ${Math.floor(i / 6)}`]);
  const opened = await open(csv([["text", "label", "author"], ...rows]), { groupColumn: "author" });
  const authors = partsOf(splitDataset(opened.dataset, { seed: 1 })).map(
    (part) => new Set([...part].map((row) => rows[row][2])).size,
  );
  expect(authors).toEqual([14, 2, 4]);
});
