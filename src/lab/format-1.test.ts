import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findArchitecture } from "../models";
import { resolveSettings } from "./catalog";
import { planFromJson } from "./compare/plan";
import { openModel } from "./model-file";
import { linkedModelFile, readLink } from "./share/link";
import answers from "./testing/format-1/answers.json";
import { startLab } from "./testing/lab";

// Written by released versions, on the sample or on generated texts. Never regenerate them: they stand for users' files.
const fixture = (name) => readFileSync(new URL(`testing/format-1/${name}`, import.meta.url));
const lab = startLab();

async function expectRecordedAnswers(name, bytes) {
  const classifier = await lab.classifier(openModel(bytes).model);
  const positive = [...(await classifier.predict(answers.texts))].filter((_, at) => at % 2 === 1);
  classifier.dispose();
  expect(positive).toEqual(answers.positive[name].map((probability) => expect.closeTo(probability, 4)));
}

const modelFiles = Object.keys(answers.positive).filter((name) => name.endsWith(".slab"));

test.each(modelFiles)("%s opens, with the answers that it first gave", (name) =>
  expectRecordedAnswers(name, fixture(name)),
);

test("a settings file opens with every value that it holds", () => {
  const json = String(fixture("settings.json"));
  const plan = planFromJson(json);
  const saved = JSON.parse(json);
  expect(plan).toMatchObject(saved);
  const { model, settings } = plan.entry;
  expect(resolveSettings(findArchitecture(model), settings)).toMatchObject(saved.entry.settings);
});

test("a link opens, with its report and the answers that it first gave", async () => {
  const fragment = String(fixture("link.txt"));
  expect((await readLink(fragment)).page.trends.overall.total.rows).toBe(3000);
  await expectRecordedAnswers("link.txt", await linkedModelFile(fragment));
});
