import { expect, test } from "vitest";
import { indexTexts } from "./similar";

const index = (texts) => indexTexts(texts, async () => {});

test("similarity is the cosine of TF-IDF rows, and words that no text has lower it", async () => {
  const search = await index(["late flight", "late late crew", "lovely food"]);
  const [late, once, never] = [2, 1, 0].map((documents) => Math.log(4 / (1 + documents)) + 1);
  const twice = (1 + Math.log(2)) * late;
  const length = Math.hypot(late, once, never);
  expect(search("Flight LATE again", 5)).toEqual([
    {
      index: 0,
      similarity: expect.closeTo(Math.hypot(late, once) / length, 6),
      shared: [
        { start: 0, end: 4 },
        { start: 5, end: 11 },
      ],
    },
    expect.objectContaining({
      index: 1,
      similarity: expect.closeTo((late * twice) / length / Math.hypot(twice, once), 6),
    }),
  ]);
  expect([search("", 5), search("unheard of", 5)]).toEqual([[], []]);
});

test("among many texts each finds itself first, and no more are given than were asked for", async () => {
  const texts = Array.from({ length: 700 }, (_, n) => `common w${n % 29}x v${n % 31}x`);
  const search = await index(texts);
  for (const n of [0, 255, 256, 699]) {
    const found = search(texts[n], 3);
    expect([found.length, found[0].index, found[0].similarity]).toEqual([3, n, expect.closeTo(1, 5)]);
  }
});
