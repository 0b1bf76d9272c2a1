import { createHash, randomBytes } from "node:crypto";
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { attachModelName, detachModelName } from "../../basics/model-name";
import { csv, file, summaryOf, TABLE } from "../../data/testing/files";
import { readDescription, writeArchive } from "../../store/archive";
import { exportUnderName } from "./export-files";
import { copyFiles } from "./files";

const toBytes = async (blob) => new Uint8Array(await blob.arrayBuffer());

test("a copy has its SHA-256, and outlasts an edit of the original", async () => {
  const directory = mkdtempSync(join(tmpdir(), "copy-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const [path, bytes] = [join(directory, "a.csv"), randomBytes(1_200_000)];
  writeFileSync(path, bytes);
  const original = new File([await openAsBlob(path)], "a.csv");
  const { files, hashes } = await copyFiles([original]);
  writeFileSync(path, "edited");
  expect(hashes).toEqual([createHash("sha256").update(bytes).digest("hex")]);
  expect(bytes.equals(await toBytes(files[0]))).toBe(true);
  await expect(copyFiles([original])).rejects.toThrow("a.csv could not be read");
});

test("a renamed data set exports under its name, and its files keep their roles", async () => {
  const files = ["train.csv", "test.csv"].map((name, n) => new File([csv(TABLE).replaceAll("My", `My ${n}`)], name));
  expect((await exportUnderName([new File([], "a.b.csv.gz")], "March")).name).toBe("March.csv.gz");
  const archive = await exportUnderName(files, "March");
  const summary = await summaryOf([file(await toBytes(archive), archive.name)]);
  expect(Object.fromEntries(summary.files.map(({ name, role }) => [name, role]))).toEqual({
    "March.zip/train.csv": "train",
    "March.zip/test.csv": "test",
  });
});

test.each(["x", "A/B: “neu”?", "模".repeat(120)])("a model's name is attached and detached exactly", async (name) => {
  const bytes = writeArchive({ description: { a: 1 }, weights: [] });
  const named = await toBytes(attachModelName(new File([bytes], "model.slab"), name));
  expect(readDescription(named)).toEqual({ a: 1 });
  expect(detachModelName(named)).toEqual({ bytes, name });
  expect(detachModelName(bytes)).toEqual({ bytes });
});
