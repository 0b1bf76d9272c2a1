import { describe, expect, test } from "vitest";
import { InputError } from "../../data/input-error";
import { readCheckpoint } from "./read";
import { openSafetensors } from "./safetensors";
import { type Tensors, tinyCheckpoint, tinyFiles, tinyTensors, writeSafetensors } from "./testing/tiny-checkpoint";

const withWeights = (weights: Blob) => readCheckpoint("tiny", { ...tinyFiles(), "model.safetensors": weights });
const renamed = (rename: (name: string) => string): Tensors =>
  Object.fromEntries(Object.entries(tinyTensors()).map(([name, tensor]) => [rename(name), tensor]));

test("a prefix, and gamma and beta for a norm, name the same weights", async () => {
  const old = renamed((name) => `bert.${name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")}`);
  expect((await withWeights(writeSafetensors(old))).weights).toEqual((await tinyCheckpoint()).weights);
});

test("weights may be spread over several files", async () => {
  const { "model.safetensors": _, ...files } = tinyFiles();
  const entries = Object.entries(tinyTensors());
  files["model-00001-of-00002.safetensors"] = writeSafetensors(Object.fromEntries(entries.slice(0, 9)));
  files["model-00002-of-00002.safetensors"] = writeSafetensors(Object.fromEntries(entries.slice(9)));
  expect((await readCheckpoint("tiny", files)).weights).toEqual((await tinyCheckpoint()).weights);
});

test.each(["roberta", "xlm-roberta"])(
  "%s starts at its third position, with the first token type added",
  async (type) => {
    const options = { config: { model_type: type, pad_token_id: 1 } };
    const stored = tinyTensors(options);
    const [positions, types] = ["position", "token_type"].map(
      (kind) => stored[`embeddings.${kind}_embeddings.weight`].data as Float32Array,
    );
    const { config, weights } = await tinyCheckpoint(options);
    expect(config.positions).toBe(62);
    expect(weights.positions[24 + 5]).toBeCloseTo(positions[3 * 24 + 5] + types[5], 6);
  },
);

test("only a head that picks one of several labels makes a classifier", async () => {
  const head = async (labels: string[], config = {}) => (await tinyCheckpoint({ labels, config })).config.head;
  expect(await head(["no", "yes"])).toEqual({ activation: "tanh", labels: ["no", "yes"] });
  expect(await head(["score"])).toBeUndefined();
  expect(await head(["a", "b"], { problem_type: "multi_label_classification" })).toBeUndefined();
});

test.each([
  ["F16", [0x3c00, 0xc100, 0x0001, 0x7bff], [1, -2.5, 2 ** -24, 65504]],
  ["BF16", [0x3f80, 0xc020, 0x0000, 0x4780], [1, -2.5, 0, 65536]],
])("%s numbers are widened exactly", async (dtype, bits, values) => {
  const file = writeSafetensors({ x: { dtype, shape: [4], data: Uint16Array.from(bits) } });
  expect(await (await openSafetensors("tiny", file)).get("x")?.read()).toEqual(Float32Array.from(values));
});

describe("refuses", () => {
  const whole = tinyFiles()["model.safetensors"];
  const { "encoder.layer.1.output.dense.bias": _, ...lacking } = tinyTensors();
  const config = (changes: object) =>
    tinyFiles({ config: {} })
      ["config.json"].text()
      .then((text) =>
        readCheckpoint("tiny", {
          ...tinyFiles(),
          "config.json": new Blob([JSON.stringify({ ...JSON.parse(text), ...changes })]),
        }),
      );
  const notANumber = tinyTensors();
  (notANumber["embeddings.LayerNorm.bias"].data as Float32Array)[3] = Number.NaN;
  test.each([
    ["weights that end early", () => withWeights(whole.slice(0, whole.size - 1)), /cut off/],
    ["weights that end in the header", () => withWeights(whole.slice(0, 100)), /cut off/],
    ["a Git LFS pointer", () => withWeights(new Blob(["version https://git-lfs"])), /git lfs pull/],
    [
      "a missing weight",
      () => withWeights(writeSafetensors(lacking)),
      /lacks the weight encoder.layer.1.output.dense.bias/,
    ],
    [
      "a weight that is no number",
      () => withWeights(writeSafetensors(notANumber)),
      /damaged at embeddings.LayerNorm.bias/,
    ],
    ["another architecture", () => config({ model_type: "gpt2" }), /architecture "gpt2"/],
    ["relative positions", () => config({ position_embedding_type: "relative_key" }), /relative_key positions/],
    ["another activation", () => config({ hidden_act: "silu" }), /"activation"/],
    ["another checkpoint's config", () => config({ intermediate_size: 41 }), /40 × 24 where config.json says 41 × 24/],
    ["a tokenizer larger than the table", () => config({ vocab_size: 50 }), /tokenizer/],
    [
      "a folder with no weights",
      () => readCheckpoint("tiny", { "config.json": new Blob(["{}"]) }),
      /no model.safetensors/,
    ],
  ])("%s", async (_name, read, message) => {
    const error = await read().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});
