import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packWordVectors, parseWordVectors } from "./word-vectors";

const bytes = readFileSync(new URL("../../public/glove.bin", import.meta.url));

test("the asset is small, holds GloVe's numbers and keeps informal words", () => {
  const vectors = parseWordVectors(bytes);
  expect(bytes.length).toBeLessThanOrEqual(8_000_000);
  expect(vectors.width).toBe(100);
  const published = [-0.75499, 0.16918, -0.26573, -0.52878, 0.17584, 1.065];
  expect([...vectors.get("good").slice(-6)]).toEqual(published.map((value) => expect.closeTo(value, 1.5)));
  expect(["comfy", "lol", "haha", "not", "!"].filter((word) => !vectors.get(word))).toEqual([]);
  expect(vectors.get("well-known")).toBeUndefined();
});

test("packed vectors come back, wherever the bytes lie", () => {
  const packed = packWordVectors(
    ["é", "b"],
    [
      [1.27, -0.5, 0],
      [-254, 2, 100],
    ],
  );
  const vectors = parseWordVectors(Uint8Array.of(9, ...packed).subarray(1));
  expect([...vectors.get("é")]).toEqual([1.27, -0.5, 0].map((value) => expect.closeTo(value, 5)));
  expect([...vectors.get("b")]).toEqual([-254, 2, 100]);
});

test("an incomplete file is refused", () => {
  expect(() => parseWordVectors(bytes.subarray(0, 7_700_000))).toThrow("incomplete");
});
