import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { seededRandom } from "../../data/random";
import { ENGINE_NAMES, engineNamed } from "../../ops/testing/engines";
import { textSettings } from "../../text/settings";
import { binnedInformation } from "./dimensions";
import { fitVectors } from "./index";
import { fitMeanVectors, openMeanVectors } from "./mean";
import { vectorSettings } from "./settings";

const schema = z.object({ ...vectorSettings, ...textSettings.shape });

function jobOf(texts, changes, extras) {
  return {
    settings: schema.parse(changes),
    seed: 1,
    train: { texts, labels: Int32Array.from(texts, (_, row) => row % 2) },
    classWeights: Float32Array.of(1, 1),
    cpu: () => engineNamed(ENGINE_NAMES[0]),
    breathe: async () => {},
    ...extras,
  };
}

describe.each(["skip-gram", "cbow"])("%s", (wordVectors) => {
  // Two topics of forty words. A text keeps to one, and its neighbours have the other.
  const words = Array.from({ length: 80 }, (_, i) => `${"ab"[i % 2]}${i}`);
  const random = seededRandom(1, "topics");
  const textOf = (topic) => Array.from({ length: 8 }, () => words[2 * Math.floor(40 * random()) + topic]).join(" ");
  const texts = [...Array.from({ length: 600 }, (_, row) => textOf(row % 2)), "once"];
  const learn = (extras) => fitVectors(jobOf(texts, { wordVectors, embeddingWidth: 10 }, extras), [...words, "once"]);

  test("puts words that share texts together, and gives a rare word no vector", async () => {
    const { table } = await learn();
    const vector = (word) => table.subarray(10 * word, 10 * word + 10);
    const sides = words.map((_, word) => vector(word).reduce((sum, value, i) => sum + value * table[i], 0) > 0);
    expect(sides).toEqual(words.map((_, word) => word % 2 === 0));
    expect(vector(80)).toEqual(new Float32Array(10));
  });

  test("gives one result for a seed, and another for another", async () => {
    const first = await learn();
    expect(await learn()).toEqual(first);
    expect(await learn({ seed: 2 })).not.toEqual(first);
  });

  test("ends on Stop, and leaves no tensor", async () => {
    await engineNamed(ENGINE_NAMES[0]);
    const tensors = tf.memory().numTensors;
    // Tensors exist only once Word2Vec itself is under way.
    const breathe = () => (tf.memory().numTensors > tensors ? Promise.reject(new Error("Stop")) : Promise.resolve());
    await expect(learn({ breathe })).rejects.toThrow("Stop");
    expect(tf.memory().numTensors).toBe(tensors);
  });

  test("gives zeros where no word is common enough", async () => {
    const { table } = await fitVectors(jobOf(["one", ""], { wordVectors, embeddingWidth: 2 }), ["one"]);
    expect(table).toEqual(new Float32Array(2));
  });
});

test("mutual information is the label's entropy for a value that gives it away, and 0 for one that cannot", () => {
  const labels = Int32Array.of(0, 0, 0, 1, 0, 0, 0, 1);
  const entropy = -(0.75 * Math.log(0.75) + 0.25 * Math.log(0.25));
  expect(binnedInformation(Float32Array.of(1, 9, 1, 5, 9, 1, 9, 5), labels, 2)).toBeCloseTo(entropy, 9);
  expect(binnedInformation(Float32Array.of(1, 1, 1, 1, 2, 2, 2, 2), labels, 2)).toBeCloseTo(0, 9);
});

test("a text is the mean of the vectors that its words have, in the dimension that tells the label", async () => {
  const vectorFile = new Blob(["good 5 1 7\nbad 5 -3 7\nfilm 2 0 7\nsoup 9 0 7\n"]);
  const texts = ["good film", "bad film", "good soup", "bad soup", "good zzz", "bad zzz"];
  const job = jobOf(texts, { wordVectors: "file", keepDimensions: 1 }, { vectorFile });
  const { width, encode, read } = openMeanVectors(await fitMeanVectors(job), job.settings);
  expect(width).toBe(1);
  expect([...encode(["Good, good, good, bad zzz", "zzz", "", "bad"])]).toEqual([0, 0, 0, -3]);
  expect([...encode(["good bad zzz"])]).toEqual([-1]);
  expect(read("good zzz").known).toBe(1);
});
