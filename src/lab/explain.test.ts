import { expect, test } from "vitest";
import { InputError } from "../data/input-error";
import { lexiconClassifier } from "../explain/testing/lexicon-classifier";
import { explainText } from "./explain";

const classifier = lexiconClassifier({ great: [0, 0, 3] });

test("a text with no words gets an empty explanation and a reason", async () => {
  const { tokens, classes, reason, prediction } = await explainText(classifier, " ");
  expect([tokens, classes[0].weights, prediction.verdict]).toEqual([[], [], "cannot-judge"]);
  expect(reason).toMatch(/no words/);
});

test("one word supports the class that it leads to", async () => {
  const { classes, reason, prediction } = await explainText(classifier, "great");
  expect([prediction.label, reason]).toEqual(["positive", null]);
  expect(classes.map(({ weights }) => Math.sign(weights[0]))).toEqual([-1, -1, 1]);
});

test.each([0, 10.5, 1e9, Number.NaN])("%d samples are refused", async (samples) => {
  await expect(explainText(classifier, "great", { samples })).rejects.toThrow(InputError);
});

test("struck words are left out, and the others keep their places in the whole text", async () => {
  const text = "so  great, truly great food";
  const struck = [{ start: 4, end: 9 }];
  const result = await explainText(lexiconClassifier({ great: [0, 0, 3] }, 3), text, { struck });
  const retyped = await explainText(lexiconClassifier({ great: [0, 0, 3] }, 3), "so, truly great food");
  expect(result.tokens.map(({ start, end }) => [start, text.slice(start, end)])).toEqual([
    [0, "so"],
    [11, "truly"],
    [17, "great"],
  ]);
  expect(text.slice(result.prediction.unreadFrom)).toBe("food");
  expect([result.classes, result.prediction.probabilities]).toEqual([
    retyped.classes,
    retyped.prediction.probabilities,
  ]);
});

test("an explanation that is given up scores no more variants", async () => {
  const counted = lexiconClassifier({ great: [0, 0, 3] });
  const breathe = () => Promise.reject(new Error("stale"));
  await expect(explainText(counted, "one two three four five six great", { breathe })).rejects.toThrow("stale");
  expect(counted.seen.length).toBeLessThan(10);
});
