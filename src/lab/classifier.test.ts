import { expect, test, vi } from "vitest";
import { ARCHITECTURES, findArchitecture } from "../models";
import { tinyCheckpoint } from "../models/pretrained/testing/tiny-checkpoint";
import { smallJob } from "../models/testing/small-job";
import { predictTexts } from "./predict";
import { startLab } from "./testing/lab";

const tokenised = vi.hoisted(() => []);
vi.mock("../text/tokenize", async (importOriginal) => {
  const { createTokenizer } = await importOriginal();
  const record = (tokenize) => (text) => {
    tokenised.push(text);
    return tokenize(text);
  };
  return {
    createTokenizer(settings) {
      const methods = Object.entries(createTokenizer(settings));
      return Object.fromEntries(methods.map(([name, tokenize]) => [name, record(tokenize)]));
    },
  };
});

const lab = startLab();
const TEXTS = ["the soup was awful", "coat GREAT 😍 again", `the film was ${"fine ".repeat(300)}`];
const CASES = [
  ...ARCHITECTURES.filter((kind) => !kind.members && !("checkpoint" in kind.settings.parse({}))).map(({ id }) => [
    id,
    {},
  ]),
  ["logreg", { features: "vectors" }],
  ["mlp", { features: "vectors" }],
  ["minilm", {}],
];

test.each(CASES)("%s %o tokenises a text once for its probabilities and its verdict", async (id, changes) => {
  const architecture = findArchitecture(id);
  const job = { ...smallJob(architecture, await lab.cpu(), changes), loadCheckpoint: () => tinyCheckpoint() };
  const learner = await architecture.createLearner(job);
  Array.from(learner.epoch());
  const state = await learner.snapshot();
  learner.dispose();
  const model = { architecture: id, settings: job.settings, classes: ["a", "b", "c"], state, temperature: 1 };
  const classifier = await lab.classifier(model);

  tokenised.length = 0;
  const predictions = await predictTexts(classifier, TEXTS);
  expect(tokenised).toEqual(id === "minilm" ? [] : TEXTS);
  expect(predictions.flatMap(({ probabilities }) => probabilities)).toEqual([...(await classifier.predict(TEXTS))]);
  expect(predictions.map(({ unreadFrom }) => unreadFrom)).toEqual(
    TEXTS.map((text) => classifier.read(text).unreadFrom),
  );
  classifier.dispose();
});
