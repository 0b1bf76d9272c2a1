// Uses the built package under its own name, as a program would: build first with `npm run build`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

const require = createRequire(import.meta.url);
const tf = require("@tensorflow/tfjs");
const { loadModel } = require("sentiment-lab");

const folder = mkdtempSync(join(tmpdir(), "sentiment-lab-"));
afterAll(() => rmSync(folder, { recursive: true }));
const command = (args: string[], input: string) =>
  execFileSync(process.execPath, ["dist/cli/main.js", ...args, "--threads", "1"], { input, stdio: "pipe" }).toString();

const path = join(folder, "model.slab");
const table = readFileSync("dist/site/generated/sample.csv", "utf8").split("\n").slice(0, 300).join("\n");
command(["train", "-", "--model", "rnn", "--epochs", "1", "--backend", "cpu", "--out", path], table);

test("it answers as the command line does, and leaves the caller's TensorFlow.js alone", async () => {
  await tf.setBackend("cpu");
  const texts = Array.from({ length: 600 }, (_, n) => (n === 7 ? "" : `good "phone",\n${"bad ".repeat(n % 9)}`));
  const input = texts.map((text, n) => `{"id":9007199254740993${n},\t"text":${JSON.stringify(text)}}\n`).join("");
  const output = command(["predict", path, "-", "--lines", "--text", "text"], input);
  expect(output).toMatch(/^\{"row":\{"id":90071992547409930,/);
  const lines = output.trimEnd().split("\n");
  const printed = lines.map((line) => JSON.parse(line, (_, v) => (typeof v === "number" ? expect.closeTo(v, 5) : v)));

  const model = await loadModel(path);
  expect(await model.predict(texts)).toEqual(printed.map(({ row, ...prediction }) => prediction));
  expect([model.classes, printed[7].verdict]).toEqual([["negative", "positive"], "cannot-judge"]);
  expect([tf.getBackend(), tf.scalar(9).sqrt().arraySync()]).toEqual(["cpu", 3]);
});

test("dispose lets a call under way finish, and refuses later ones", async () => {
  const model = await loadModel(path);
  const underWay = model.predict(Array(600).fill("good"));
  model.dispose();
  expect(await underWay).toHaveLength(600);
  await expect(model.predict(["good"])).rejects.toThrow(/disposed/);
});

test("bad input is named", async () => {
  await expect(loadModel(join(folder, "missing.slab"))).rejects.toThrow(/missing\.slab" does not exist/);
  await expect(loadModel(readFileSync(path).subarray(0, 500))).rejects.toMatchObject({ name: "InputError" });
  await expect(loadModel(undefined)).rejects.toThrow(/address, a Blob or its bytes/);
  const model = await loadModel(path);
  await expect(model.predict("good")).rejects.toThrow(/array of texts/);
  await expect(model.predict(["good", null])).rejects.toThrow(/texts\[1\]/);
  expect(await model.predict([])).toEqual([]);
});
