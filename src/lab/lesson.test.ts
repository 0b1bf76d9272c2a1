import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LESSON_MODEL, LESSON_SETTINGS } from "../basics/lesson-model";
import { predictTexts } from "./predict";
import { openSample, startLab, trainOn } from "./testing/lab";

const lab = startLab();

test("the lesson's model gives the labels that docs/lesson.md lists", { timeout: 60_000 }, async () => {
  const examples = [...readFileSync("docs/lesson.md", "utf8").matchAll(/^\| (.+?) \| (positive|negative) \|/gm)];
  expect(examples.length).toBeGreaterThan(0);
  const run = await trainOn(lab, await openSample(), { model: LESSON_MODEL, settings: LESSON_SETTINGS });
  const texts = examples.map(([, text]) => text);
  const predictions = await predictTexts(await lab.classifier(run.model), texts);
  expect(predictions).toMatchObject(examples.map(([, , label]) => ({ label, verdict: "sure" })));
});
