import fc from "fast-check";
import { expect, test } from "vitest";
import { slices } from "../data/streams";
import { lexiconClassifier } from "../explain/testing/lexicon-classifier";
import { scoreLines } from "./score-lines";

async function textsRead(input: string, fields?: string[], chunkBytes = 1 << 16) {
  const classifier = lexiconClassifier({});
  const source = { name: "The input", chunks: slices(new TextEncoder().encode(input), chunkBytes) };
  let answers = 0;
  for await (const lines of scoreLines(classifier, source, fields)) answers += lines.length;
  expect(answers).toBe(classifier.seen.length);
  return classifier.seen;
}

test.each([
  ["", []],
  ["\n", [""]],
  ['text\n\n"a, b\r\n{"text": 1}\nx\ry\u2028z', ["text", "", '"a, b', '{"text": 1}', "x\ry\u2028z"]],
])("every line of %j is a text", async (input, texts) => expect(await textsRead(input)).toEqual(texts));

test("any texts come through JSON lines whole, wherever the bytes are cut", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", ",", '"', "\\", "\n", "\r", "\u2028", "😀", " ", "\0") });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.option(text)), fc.integer({ min: 1, max: 40 }), async (texts, chunkBytes) => {
      const input = texts.map((body) => `${JSON.stringify({ id: 1, body })}\n`).join("");
      expect(await textsRead(input, ["body"], chunkBytes)).toEqual(texts.map((body) => body ?? ""));
    }),
    { seed: 1 },
  );
});

test.each([
  ['{"body":"a"}\nplain words\n', /Line 2 is not a JSON object/],
  ['{"text":"a"}\n', /Line 1 has no text in "body"/],
  ['{"body":["a"]}\n', /Line 1 has no text in "body"/],
])("%j is refused", (input, words) => expect(textsRead(input, ["body"])).rejects.toThrow(words));
