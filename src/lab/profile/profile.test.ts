import { beforeAll, describe, expect, test } from "vitest";
import { textSettings, UNPROCESSED } from "../../text/settings";
import { packWordVectors, parseWordVectors } from "../../text/word-vectors";
import {
  checkRows,
  commonTerms,
  drawSample,
  profileData,
  readSample,
  rowsWithTerm,
  traceStages,
  vectorCoverage,
} from "./index";

const breathe = async () => {};
const defaults = textSettings.parse({});
const vectorsFor = (words) =>
  parseWordVectors(
    packWordVectors(
      words,
      words.map(() => [1]),
    ),
  );

async function profile(texts, labels, settings = defaults) {
  const classes = Array.from({ length: labels.reduce((a, b) => Math.max(a, b)) + 1 }, (_, label) => `class ${label}`);
  const dataset = {
    texts,
    labels: Int32Array.from(labels),
    classes,
    unseenClasses: [],
    roles: new Uint8Array(texts.length),
  };
  const sample = drawSample(dataset);
  const [before, after] = [await readSample(sample, UNPROCESSED, breathe), await readSample(sample, settings, breathe)];
  return {
    ...(await profileData(dataset, before, after, breathe)),
    ...(await checkRows(dataset, breathe)),
    before,
    after,
  };
}

const many = (count, make) => Array.from({ length: count }, (_, row) => make(row));

describe("the charts", () => {
  const texts = [
    "good good film",
    "not a good film",
    "bad bad bad plot",
    "a dull plot",
    "the film is fine",
    "fine i guess",
    "good fun",
  ];
  let result: Awaited<ReturnType<typeof profile>>;
  beforeAll(async () => {
    result = await profile(texts, [0, 1, 1, 1, 2, 2, 0]);
  });

  test("lengths and structure by class", () => {
    expect(result.classes.map((item) => [item.rows, item.medianTokens])).toEqual([
      [2, 2.5],
      [3, 4],
      [2, 3.5],
    ]);
    expect(result.classes[1].lengthCdf).toEqual([
      { tokens: 3, share: 1 / 3 },
      { tokens: 4, share: 1 },
    ]);
    expect(result.classes[0].structure[result.structuralFeatures.indexOf("Length in characters")]).toBe(11);
  });

  test("n-grams stay within a text", async () => {
    const ngrams = await commonTerms(result.after, null, true, breathe);
    expect(ngrams.unigrams.slice(0, 2)).toEqual([
      { term: "good", count: 4 },
      { term: "film", count: 3 },
    ]);
    expect(ngrams.bigrams.slice(0, 2)).toEqual([
      { term: "good film", count: 2 },
      { term: "bad bad", count: 2 },
    ]);
    expect((await commonTerms(result.after, 0, true, breathe)).trigrams).toEqual([
      { term: "good good film", count: 1 },
    ]);
    expect(result.rankFrequency.map((point) => point.count)).toEqual([4, 3, 3, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1]);
    expect([result.halfOfTokens, result.seenOnce]).toEqual([4, 7]);
    expect([...rowsWithTerm(result.after, "good film")]).toEqual([0, 1]);
    expect([...rowsWithTerm(result.after, "film not")]).toEqual([]);
  });

  // Recorded from scikit-learn's mutual_info_score, in bits.
  test("mutual information matches scikit-learn", () => {
    const find = (term) => result.tellingWords.find((word) => word.term === term);
    expect(result.tellingWords[0].term).toBe("fine");
    expect(find("good")).toEqual({
      term: "good",
      bits: expect.closeTo(0.591673, 5),
      label: 0,
      shareInClass: 1,
      shareElsewhere: 0.2,
    });
    expect(find("plot")).toMatchObject({ bits: expect.closeTo(0.469565, 5), label: 1 });
    expect(find("film").bits).toBeCloseTo(0.020244, 5);
  });

  test("sound data raises nothing but its small classes", () => {
    const { tinyClasses, giveaways, repeats, conflicts, cutShort, tooLong } = result;
    expect([repeats, conflicts, cutShort, tooLong].map((finding) => finding.count)).toEqual([0, 0, 0, 0]);
    expect(giveaways).toEqual([]);
    expect(tinyClasses).toMatchObject({ labels: [0, 1, 2], count: 7 });
  });
});

test("fillers are left out, stemmed or not, and no phrase jumps over one", async () => {
  const settings = textSettings.parse({ stem: true, punctuation: "keep" });
  const { after } = await profile(["@al this was late, and not good", "lost the bag"], [0, 1], settings);
  const { unigrams, bigrams } = await commonTerms(after, null, false, breathe);
  expect(unigrams.map(({ term }) => term)).toEqual(["late", "not", "good", "lost", "bag"]);
  expect(bigrams).toEqual([{ term: "not good", count: 1 }]);
});

test("tokens, vocabulary and coverage, before and after", async () => {
  const { tokens, before, after } = await profile(["Good, good 42 @al", "sehr gut good"], [0, 1]);
  expect(tokens).toEqual({ before: { tokens: 8, vocabulary: 7 }, after: { tokens: 7, vocabulary: 5 } });
  expect(await vectorCoverage(before, after, vectorsFor(["good"]), breathe)).toEqual({
    before: 2 / 5,
    after: 3 / 5,
    uncovered: { count: 1, checked: 2, rows: Int32Array.of(1) },
  });
});

test("finds repeats and texts under two labels, and lists the copies together", async () => {
  const { repeats, conflicts } = await profile(
    ["late again", "nice", "RT @al: Late again", "nice", "other", "nice"],
    [0, 1, 0, 0, 0, 1],
  );
  expect(repeats).toEqual({ count: 3, checked: 6, rows: Int32Array.of(0, 2, 1, 3, 5) });
  expect(conflicts).toEqual({ count: 3, checked: 6, rows: Int32Array.of(1, 3, 5) });
});

test("finds texts cut at an ellipsis or a length, and texts too long", async () => {
  const marked = await profile(
    ["oh well...", "it was so… http://t.co/a", "and the…", "word ".repeat(257)],
    [0, 1, 0, 1],
  );
  expect([...marked.cutShort.rows]).toEqual([1, 2]);
  expect(marked.tooLong).toEqual({ tokens: 256, count: 1, checked: 4, rows: Int32Array.of(3) });
  const texts = many(100, (row) => "x".repeat(row + 1));
  const labels = many(100, (row) => row % 2);
  expect((await profile(texts, labels)).cutShort.count).toBe(0);
  const cut = texts.map((text) => text.slice(0, 80));
  expect((await profile(cut, labels)).cutShort.count).toBe(21);
});

test("finds a token that gives the label away, and no word that is merely telling", async () => {
  const labels = many(200, (row) => row % 2);
  const texts = labels.map(
    (label, row) => `text ${row} ${label && row > 100 ? "#irony" : ""} ${label || row < 30 ? "sure" : ""}`,
  );
  const { giveaways } = await profile(texts, labels);
  expect(giveaways).toMatchObject([{ term: "irony", label: 1, shareInClass: 0.5, shareElsewhere: 0 }]);
});

test("a large file is charted from a sample, and its repeats are counted in full", async () => {
  const labels = many(60_000, (row) => Number(row >= 40_000));
  const texts = labels.map((label, row) => (label ? `leak ${row % 5000}` : `text ${row}`));
  const result = await profile(texts, labels);
  expect([result.rows, result.sampledRows]).toEqual([60_000, 50_000]);
  expect(result.classes[1].sampledRows / result.sampledRows).toBeCloseTo(1 / 3, 2);
  expect(result.repeats).toMatchObject({ count: 15_000, checked: 60_000 });
  expect(result.rankFrequency.length).toBeLessThan(150);
  const leaks = rowsWithTerm(result.after, "leak");
  expect([leaks.length, leaks.every((row) => labels[row] === 1)]).toEqual([result.classes[1].sampledRows, true]);
});

test("a text is traced through the stages that are on", () => {
  const stages = traceStages("Isn't it &amp; sooo #LateAgain", textSettings.parse({ removeStopWords: true }));
  expect(stages.filter((stage) => !stage.changed).map((stage) => stage.setting)).toEqual([null, "urls", "mentions"]);
  expect(stages.filter((stage) => stage.changed).map(({ title, tokens }) => [title, tokens.join(" ")])).toEqual([
    ["Decode HTML", "Isn't it & sooo #LateAgain"],
    ["Split hashtags", "Isn't it & sooo # Late Again"],
    ["Expand contractions", "Is not it & sooo # Late Again"],
    ["Lower-case", "is not it & sooo # late again"],
    ["Shorten repeated letters", "is not it & soo # late again"],
    ["Punctuation", "is not it soo late again"],
    ["Remove stop words", "not soo late"],
  ]);
});
