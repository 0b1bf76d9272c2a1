import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openModel, saveModel } from "../lab/model-file";
import { openSample, startLab, trainOn } from "../lab/testing/lab";
import { ARCHITECTURES } from ".";

const lab = startLab();

async function importExample() {
  const [, code] = /```ts\n(.*?)```/s.exec(await readFile("docs/adding-a-model.md", "utf8"));
  const folder = await mkdtemp(join(tmpdir(), "guide-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, "average.ts");
  await writeFile(
    path,
    code.replace(/from "(.+)"/g, (_, relative) => `from ${JSON.stringify(join(import.meta.dirname, relative))}`),
  );
  return import(path);
}

test("the guide's architecture, once listed, learns, is saved and opens again", async () => {
  ARCHITECTURES.push((await importExample()).average);
  const dataset = await openSample();
  const settings = { wordVectors: "random", embeddingWidth: 16, learningRate: 0.01, epochs: 3 };

  const { model, report, test: tested } = await trainOn(lab, dataset, { model: "average", settings });
  expect(report.evaluation.accuracy.value).toBeGreaterThan(0.7);
  const reopened = await lab.classifier(openModel(saveModel(model, report)).model);
  expect(await reopened.predict(Array.from(tested.rows, (row) => dataset.texts[row]))).toEqual(tested.probabilities);
});
