import fc from "fast-check";
import { expect, test } from "vitest";
import { ChunkCache, TOKEN_STRIDE } from "./chunk-cache";
import { readCorpus } from "./corpus";

/** Each run of letters or digits is a token, so a chunk can have none, one or many. */
const tokenize = (text) =>
  Array.from(text.matchAll(/[\p{L}\d]+/gu), ({ 0: word, index }) => ({
    text: word,
    start: index,
    end: index + word.length,
  }));

function listTokens({ count, tokens, words }) {
  return Array.from({ length: count }, (_, index) => {
    const [word, start, end] = tokens.subarray(index * TOKEN_STRIDE);
    return { text: words[word], start, end };
  });
}

test("scanning gives the tokens of the whole text, for repeated, long and empty chunks", () => {
  const cache = new ChunkCache(tokenize);
  const unit = fc.constantFrom("a", "b", "好", "-", " ", "\n", "a-".repeat(90));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      expect(listTokens(cache.scan(text))).toEqual(tokenize(text));
    }),
    { seed: 1 },
  );
});

test("a repeated chunk is tokenised once", () => {
  const chunks = [];
  const cache = new ChunkCache((chunk) => {
    chunks.push(chunk);
    return tokenize(chunk);
  });
  for (const text of ["to be or", "not to be"]) cache.scan(text);
  expect(chunks).toEqual(["to", "be", "or", "not"]);
});

test("a corpus keeps its word ids when the cache fills up within a text and is cleared", async () => {
  const texts = [`first ${Array.from({ length: 100_100 }, (_, index) => index).join(" ")} 100099`, "new 7 first"];
  const { words, ids } = await readCorpus(texts, new ChunkCache(tokenize), async () => {});
  expect(Array.from(ids, (id) => words[id]).join(" ")).toBe(texts.join(" "));
  expect(words).toHaveLength(100_102);
});
