import { expect, test, vi } from "vitest";
import { indices } from "../../data/random";
import { WordTrials } from "./driving-words";
import { sortTestRows } from "./test-rows";

const WEIGHTS = { superb: 0.3, fine: 0.1, awful: -0.2, once: 0.15 };
const wordsOf = (text) =>
  Array.from(text.matchAll(/\S+/g), ({ 0: word, index }) => ({ text: word, start: index, end: index + word.length }));

async function open() {
  const classes = ["negative", "positive"];
  const predict = vi.fn(async (texts) => {
    const positive = texts.map((text) => wordsOf(text).reduce((sum, word) => sum + (WEIGHTS[word.text] ?? 0), 0.5));
    return Float32Array.from(positive.flatMap((p) => [1 - p, p]));
  });
  // "hotel" comes with "superb" every time, and does nothing.
  const texts = Array.from(indices(120), (i) => `the ${["superb hotel", "fine", "awful"][i % 3]} w${i % 7}`).with(
    1,
    "once",
  );
  const dataset = { texts, labels: new Int32Array(120), classes };
  const rows = sortTestRows(dataset, { rows: indices(120), probabilities: await predict(texts) });
  predict.mockClear();
  const classifier = { classes, predict, read: (text) => ({ tokens: wordsOf(text) }) };
  return { trials: new WordTrials(rows, classifier, async () => {}), predict };
}

test("the words are those that move the model, by as much as they do, and not their companions", async () => {
  const { classes, done } = await (await open()).trials.advance(Number.POSITIVE_INFINITY);
  expect(done).toBe(true);
  expect(classes).toEqual([
    [{ word: "awful", effect: expect.closeTo(0.2), texts: 40 }],
    [
      { word: "superb", effect: expect.closeTo(0.3), texts: 40 },
      { word: "fine", effect: expect.closeTo(0.1), texts: 39 },
    ],
  ]);
});

test("with no time to spare it tries one word, a main one, and later steps end where one long step does", async () => {
  const { trials, predict } = await open();
  let found = await trials.advance(0);
  expect(predict.mock.calls.flatMap(([texts]) => texts)).toHaveLength(16);
  expect(found).toMatchObject({ done: false, classes: [[{ word: "awful" }], []] });
  while (!found.done) found = await trials.advance(0);
  expect(found).toEqual(await (await open()).trials.advance(Number.POSITIVE_INFINITY));
});
