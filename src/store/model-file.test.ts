import { createHash } from "node:crypto";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { InputError } from "../data/input-error";
import { readArchive, writeArchive } from "./archive";
import { packModel, unpackModel } from "./model-file";

const stored = {
  model: {
    architecture: "linear",
    settings: { epochs: 2 },
    classes: ["10", "__proto__", "2", "很好"],
    temperature: 0.7,
    state: {
      terms: { words: ["constructor", "", "😍", "\ud83d", "a\nb"] },
      arrays: {
        weights: Float32Array.of(9, 1, -0, 1e-40).subarray(1),
        empty: new Float32Array(0),
        bias: Float32Array.of(-2),
      },
    },
  },
  report: { seed: 1 },
};
const file = packModel(stored);

const rezipped = (changes) => zipSync({ ...unzipSync(file), ...changes });
function redescribed(changes) {
  const { description, weights } = readArchive(file);
  return writeArchive({ description: { ...description, ...changes }, weights: [weights] });
}
function expectRefusal(bytes, words) {
  expect(() => unpackModel(bytes)).toThrow(InputError);
  expect(() => unpackModel(bytes)).toThrow(words);
}

test("a model comes back exactly, also after another tool has zipped it again", () => {
  expect(unpackModel(file)).toEqual(stored);
  expect(unpackModel(rezipped({}))).toEqual(stored);
  expect(packModel(stored)).toEqual(file);
});

test("the layout is the documented one", () => {
  const entries = unzipSync(file);
  const sum = (name) => createHash("sha256").update(entries[name]).digest("hex");
  expect(JSON.parse(strFromU8(entries["manifest.json"]))).toEqual({
    kind: "sentiment-lab model",
    format: 2,
    sha256: { "model.json": sum("model.json"), "weights.f32": sum("weights.f32") },
  });
  expect([...entries["weights.f32"].subarray(0, 4)]).toEqual([0, 0, 0x80, 0x3f]);
});

test.each([
  ["an empty file", new Uint8Array(0), /not a Sentiment Lab model/],
  ["a table", strToU8("text,label\ngood,positive\n".repeat(9)), /not a Sentiment Lab model/],
  ["another zip", zipSync({ "manifest.json": strToU8('{"name":"extension"}') }), /not a Sentiment Lab model/],
  ["a newer format", rezipped({ "manifest.json": strToU8('{"kind":"sentiment-lab model","format":3}') }), /newer/],
  ["altered weights", rezipped({ "weights.f32": new Uint8Array(16) }), /weights.f32 was altered/],
  ["a missing part", zipSync({ "manifest.json": unzipSync(file)["manifest.json"] }), /no model.json/],
  ["one class", redescribed({ classes: ["a"] }), /model.classes/],
  ["a repeated class", redescribed({ classes: ["a", "a"] }), /model.classes/],
  ["a temperature of zero", redescribed({ temperature: 0 }), /model.temperature/],
  ["arrays larger than the weights", redescribed({ arrays: [{ name: "w", length: 2 ** 40 }] }), /size/],
  ["a small file that unpacks to a huge one", rezipped({ "weights.f32": new Uint8Array(9e6) }), /far more/],
  ["thousands of classes", redescribed({ classes: Array.from({ length: 5000 }, (_, c) => `${c}`) }), /model.classes/],
  ["an entry that unpacks past its limit", rezipped({ "manifest.json": new Uint8Array(2e6) }), /limit of 1 MB/],
])("%s is refused", (_, bytes, words) => expectRefusal(bytes, words));

test("a weight that is not a number is refused", () => {
  const state = { terms: {}, arrays: { bias: Float32Array.of(Number.NaN) } };
  expectRefusal(packModel({ ...stored, model: { ...stored.model, state } }), /finite/);
});

test("a file that is cut off anywhere after its first name says so", () => {
  for (let length = 43; length < file.length; length++) expectRefusal(file.slice(0, length), /cut off/);
});

test("a changed byte is refused, unless it changes nothing", () => {
  fc.assert(
    fc.property(fc.nat(file.length - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
      const bytes = file.slice();
      bytes[at] ^= bits;
      try {
        expect(unpackModel(bytes)).toEqual(stored);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
