import { Tokenizer as HubTokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { blueprintTerms, savedBlueprint } from "./checkpoint";
import { TINY_PIECES, tinyCheckpoint } from "./testing/tiny-checkpoint";
import { createTokenizer } from "./tokenizer";
import { byteLevelJson } from "./tokenizer-files";

const tiny = await tinyCheckpoint();
const { tokenizer } = tiny;
const pieces = (text: string, limit = 64) =>
  Array.from(tokenizer.encode(text, limit), (id) => TINY_PIECES[id]).join(" ");

test("encodes as WordPiece does, and keeps the end mark when it cuts", () => {
  expect(pieces("Nöt  FILMING!😀")).toBe("[CLS] not film ##ing ! [UNK] [SEP]");
  expect(pieces("not filming", 4)).toBe("[CLS] not film [SEP]");
  expect(pieces("good𠮷day")).toBe("[CLS] good [UNK] day [SEP]");
  expect(pieces("")).toBe("[CLS] [SEP]");
});

test("a byte-level tokenizer gives the same ids chunk by chunk as on the whole text", () => {
  const all = ["<s>", "</s>", "<mask>", ..."abs'.ĠĊĉ", "Ġa", "ab", "ĠĠ", "ĠĊ", "'s", "ĊĊ"];
  const vocab = Object.fromEntries(all.map((piece, id) => [piece, id]));
  const json = byteLevelJson(vocab, "#version: 0.2\nĠ a\na b\nĠ Ġ\nĠ Ċ\n' s\nĊ Ċ\n", {});
  const [ours, whole] = [createTokenizer(json, all.length), new HubTokenizer({ ...json, decoder: null }, {})];
  const text = fc.string({ unit: fc.constantFrom(..."abs'.  \n\t", "<mask>"), maxLength: 20 });
  fc.assert(
    fc.property(text, (each) => void expect([...ours.encode(each, 99)]).toEqual(whole.encode(each).ids)),
    { seed: 1, numRuns: 500 },
  );
});

test("reads whole words, at their places in the original text", () => {
  const text = " 😀 Fílming isn't GOOD!";
  const { tokens } = tokenizer.read(text, 64);
  expect(tokens.map(({ start, end }) => text.slice(start, end))).toEqual(["😀", "Fílming", "isn't", "GOOD", "!"]);
});

test("does not know a word that it has no pieces for, or must spell out", () => {
  expect(["good film", "очень хорошо", "zxqvk wwkrt"].map((text) => tokenizer.read(text, 64).known)).toEqual([2, 0, 0]);
});

test("coverage is the fraction of the letters that lie in words of one piece", () => {
  const texts = ["it's good!", "good filming", "@someone good https://example.com"];
  expect(texts.map((text) => tokenizer.read(text, 64).coverage)).toEqual([1, 4 / 11, 1]);
});

test.each([
  ["good film was bad", "was bad"],
  ["good,film,bad", "film,bad"],
  ["good filming  day", "day"],
  ["good film   ", null],
])("with room for two pieces, %j is unread from %j", (text, rest) => {
  const { unreadFrom } = tokenizer.read(text, 4);
  expect(unreadFrom === null ? null : text.slice(unreadFrom)).toBe(rest);
});

function knownWith(letters: string[], texts: string[]) {
  const spec = JSON.parse(tokenizer.json);
  for (const [i, letter] of letters.entries()) spec.model.vocab[letter] = TINY_PIECES.length + i;
  const { read } = createTokenizer(spec, TINY_PIECES.length + letters.length);
  return texts.map((text) => read(text, 64).known);
}

test("a stray letter of another script does not make a text known", () => {
  expect(knownWith(["и"], ["долго и плохо", "good и"])).toEqual([0, 2]);
});

test("a vocabulary that can only spell a script without spaces does not know it", () => {
  const han = Array.from({ length: 2000 }, (_, i) => String.fromCodePoint(0x4e00 + i));
  expect(knownWith([..."不二"], ["不二"])).toEqual([0]);
  expect(knownWith(han, ["不二"])).toEqual([2]);
});

test("endless filler is left unread", () => {
  expect(tokenizer.read(`${" ".repeat(1e6)}good`, 64)).toEqual({
    tokens: [],
    known: 0,
    coverage: 1,
    unreadFrom: 32_768,
  });
});

test("comes back from a model's terms", async () => {
  const saved = await savedBlueprint({ terms: blueprintTerms(tiny), arrays: {} });
  expect(saved.config).toEqual(tiny.config);
  expect(saved.tokenizer.encode("Not good!", 64)).toEqual(tokenizer.encode("Not good!", 64));
});

const json = JSON.parse(tokenizer.json);
test.each([
  ["a pattern of its own", {}, { normalizer: { type: "Replace", pattern: { Regex: "(a+)+$" }, content: "" } }],
  ["a splitter of its own", {}, { pre_tokenizer: { type: "Split", pattern: { Regex: "(a+)+$" } } }],
  ["an id beyond the table", {}, { model: { ...json.model, vocab: { ...json.model.vocab, good: 1e6 } } }],
  ["no end mark", {}, { post_processor: { type: "TemplateProcessing", single: [], pair: [], special_tokens: {} } }],
  ["a million layers", { layers: 1e6 }, {}],
  ["heads that do not divide the width", { heads: 5 }, {}],
])("a model file with %s is refused", async (_name, config, changes) => {
  const blueprint = [JSON.stringify({ ...tiny.config, ...config }), JSON.stringify({ ...json, ...changes })];
  await expect(savedBlueprint({ terms: { blueprint }, arrays: {} })).rejects.toThrow(
    /encoder or tokenizer is not valid/,
  );
});
