import { describe, expect, test } from "vitest";
import { InputError } from "../data/input-error";
import { softmaxRows } from "../evaluate/calibration";
import { bayes, logreg, sgd, svm, voting } from "./classical";
import { forest } from "./forest";
import { LOGITS_PER_MARGIN } from "./linear/planes";
import { tfidfInput } from "./linear/tfidf-input";
import { openScorer } from "./testing/open-scorer";
import { validationLogits } from "./testing/small-job";
import { LABELS, QUERIES, runEpoch, SEPARABLE, startLearner, trainModel } from "./testing/word-job";

const TWO_CLASSES = LABELS.map((label) => Number(label === 0));
const VECTORS = { features: "vectors", wordVectors: "random", embeddingWidth: 16 };
const near = (values) => values.map((value) => expect.closeTo(value, 4));

function termsOf({ terms: { words, partners }, arrays: { pairs } }) {
  const members = Array.from(pairs, (number) => [...words, ...partners][number]);
  return [...words, ...members.flatMap((word, i) => (i % 2 ? [`${members[i - 1]} ${word}`] : []))];
}

async function probabilities(architecture, options, epochs) {
  const { scorer, model } = await trainModel(architecture, options, epochs);
  return [...softmaxRows(await scorer.logits(QUERIES), model.classes.length)];
}

// All on TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=2), with balanced class weights.
describe("agrees with figures recorded from scikit-learn", () => {
  test("TF-IDF", async () => {
    const { state, settings } = (await trainModel(svm, {}, 0)).model;
    const terms = termsOf(state);
    const reader = tfidfInput({ pairs: true, grams: false }).open(state, settings);
    const { end, columns, values } = reader.rowOf("good good film plot");
    expect(terms).toHaveLength(6);
    expect(Array.from(columns.subarray(0, end), (column) => terms[column])).toEqual([
      "good",
      "film",
      "good film",
      "plot",
    ]);
    expect([...values.subarray(0, end)]).toEqual(near([0.658851, 0.389128, 0.455244, 0.455244]));
  });

  // LogisticRegression(C=10, fit_intercept=False), with a column of ones for the bias.
  test.each([
    [LABELS, [0.67831, 0.27595, 0.04574, 0.05118, 0.80426, 0.14456, 0.28024, 0.41565, 0.3041]],
    [TWO_CLASSES, [0.26311, 0.73689, 0.90863, 0.09137, 0.66355, 0.33645]],
  ])("logistic regression on %j", async (labels, expected) => {
    expect(await probabilities(logreg, { labels })).toEqual(near(expected));
  });

  // MultinomialNB(alpha=0.3). No epoch is run: it is whole from the start.
  test.each([
    [LABELS, [0.48638, 0.4146, 0.09902, 0.21195, 0.5105, 0.27755, 0.33333, 0.33333, 0.33333]],
    [TWO_CLASSES, [0.38083, 0.61917, 0.73647, 0.26353, 0.5, 0.5]],
  ])("naive Bayes on %j", async (labels, expected) => {
    expect(await probabilities(bayes, { labels }, 0)).toEqual(near(expected));
  });

  // LinearSVC(C=0.5)
  test("the SVM", async () => {
    const margins = [0.16637, -0.17655, -0.94774, -0.75755, 0.23135, -0.3851, -0.29496, -0.14672, -0.24978];
    const { scorer } = await trainModel(svm);
    expect([...(await scorer.logits(QUERIES))]).toEqual(near(margins.map((margin) => margin * LOGITS_PER_MARGIN)));
  });

  test("selection by mutual information", async () => {
    const { state } = (await trainModel(svm, { changes: { topFeatures: 4 } }, 0)).model;
    expect(termsOf(state).sort()).toEqual(["a", "fine", "good", "plot"]);
  });
});

test("a selected pair counts, though its words were not selected", async () => {
  const texts = ["x y a", "x y b", "y x a", "y x b"];
  const { model, scorer } = await trainModel(logreg, { texts, labels: [0, 0, 1, 1], changes: { topFeatures: 2 } });
  expect(model.state.terms.words).toEqual([]);
  const [, first, , second] = await scorer.logits(["x y", "y x"]);
  expect(first).toBeLessThan(-0.5);
  expect(second).toBeGreaterThan(0.5);
});

test("voting is the mean of logistic regression's and SGD's probabilities", async () => {
  const [first, second] = await Promise.all([logreg, sgd].map((model) => probabilities(model, {}, 3)));
  expect(await probabilities(voting, {}, 3)).toEqual(near(first.map((p, i) => (p + second[i]) / 2)));
});

test("logistic regression converges at the highest cost, with a very rare class", async () => {
  const labels = Array.from({ length: 300 }, (_, row) => (row < 2 ? 2 : row % 2));
  const texts = labels.map((label, row) => `kind${label} note${row % 7}`);
  const { learner, scorer } = await trainModel(logreg, { texts, labels, changes: { cost: 100 } });
  expect(learner.hasConverged()).toBe(true);
  expect(softmaxRows(await scorer.logits(["kind2 note0"]), 3)[2]).toBeGreaterThan(0.99);
});

describe.each([
  ...[logreg, svm, sgd, voting, bayes, forest].map((model) => [model.id, model, {}]),
  ...[logreg, svm, sgd, forest].map((model) => [`${model.id} on word vectors`, model, VECTORS]),
])("%s", (_, architecture, changes) => {
  test("learns its rows, and scores as it validated", async () => {
    const { learner, save } = await startLearner(architecture, { ...SEPARABLE, changes });
    const { texts, labels } = SEPARABLE;
    for (let epoch = 0; epoch < 10 && !learner.hasConverged(); epoch++) expect(runEpoch(learner)).toBe(texts.length);
    const scorer = await openScorer(architecture, await save());
    const validated = await validationLogits(learner);
    expect([...(await scorer.logits(QUERIES))]).toEqual(validated);
    const logits = await Promise.all(texts.map((text) => scorer.logits([text])));
    expect(logits.map((row) => row.indexOf(Math.max(...row)))).toEqual(labels);
  });

  test("refuses a state with any array cut short", async () => {
    const { model } = await trainModel(architecture, { changes }, 1);
    for (const [name, array] of Object.entries(model.state.arrays)) {
      if (array.length === 0) continue;
      const state = { ...model.state, arrays: { ...model.state.arrays, [name]: array.subarray(1) } };
      await expect(architecture.createScorer({ ...model, state }), name).rejects.toThrow(InputError);
    }
  });
});

test.each([logreg, sgd, voting, bayes, forest])("$id gives finite logits when no text has a token", async (model) => {
  const { scorer } = await trainModel(
    model,
    { texts: ["😀", "😞"], labels: [0, 1], changes: { removeEmoji: true } },
    1,
  );
  expect((await scorer.logits(["😀"])).every(Number.isFinite)).toBe(true);
});
