import * as tf from "@tensorflow/tfjs-core";
import { expect, test, vi } from "vitest";
import { dropoutSource } from "../../ops/dropout";
import { ENGINE_NAMES, engineNamed } from "../../ops/testing/engines";
import { findArchitecture } from "../index";
import { openScorer } from "../testing/open-scorer";
import { smallJob, validationLogits } from "../testing/small-job";

vi.mock("../../ops/dropout", { spy: true });

const engine = await engineNamed(ENGINE_NAMES[0]);

/** Trains for an epoch, and checks that the saved state scores as the learner did. */
async function train(id, changes = {}, extras = {}) {
  const tensors = tf.memory().numTensors;
  const architecture = findArchitecture(id);
  const job = { ...smallJob(architecture, engine, changes), ...extras };
  const learner = await architecture.createLearner(job);
  const before = await learner.snapshot();
  const rows = [...learner.epoch()].reduce((a, b) => a + b);
  const loss = (await learner.takeTally()).loss / rows;
  const state = await learner.snapshot();
  const logits = await validationLogits(learner);
  learner.dispose();
  const saved = { architecture: id, settings: job.settings, classes: ["a", "b", "c"], state, temperature: 1 };
  const scorer = await openScorer(architecture, saved, engine);
  expect([...(await scorer.logits(job.validationTexts))]).toEqual(logits.map((logit) => expect.closeTo(logit, 5)));
  scorer.dispose();
  expect(tf.memory().numTensors).toBe(tensors);
  return { before, state, loss, parameters: learner.parameters };
}

// Counted by hand for the small job: E = 10, H = 5, 2 heads of 3, 7 feed-forward and 9 dense units.
test.each([
  ["hybrid", { transformer: false }, 11 * 18 + 7 * 10 + 11 * 7 + 8 * 10 + 4 * 10],
  ["hybrid", { lstmBranch: false }, (11 + 6) * 20 + 5 * 9],
  ["hybrid", { gruBranch: false }, (11 + 6) * 15 + 5 * 9],
  ["hybrid", { attentionBranch: false }, 10 * 9],
  ["hybrid", { lstmBranch: false, gruBranch: false, attentionBranch: false }, (11 + 6) * 35 + 10 * 9],
  ["fusion", { structure: false }, 9 * 9],
])("%s with %o loses just that part's weights", async (id, changes, lost) => {
  expect((await train(id)).parameters - (await train(id, changes)).parameters).toBe(lost);
});

test("each step draws its own dropout masks, from the run's seed", async () => {
  vi.mocked(dropoutSource).mockClear();
  await train("gru", {}, { seed: 9 });
  expect(vi.mocked(dropoutSource).mock.calls).toEqual([0, 1].map((step) => [9, step]));
});

test("a row's loss counts by the weight of its class", async () => {
  // One step takes every row, so each loss is that of the same starting weights.
  const lossWith = async (...weights) =>
    (await train("mlp", { batchSize: 32 }, { classWeights: Float32Array.from(weights) })).loss;
  const [first, others] = [await lossWith(1, 0, 0), await lossWith(0, 1, 1)];
  expect(Math.min(first, others)).toBeGreaterThan(0);
  expect(await lossWith(5, 1, 1)).toBeCloseTo(5 * first + others, 4);
});

test("frozen vectors stay as they started, while the rest learns", async () => {
  const frozen = await train("gru", { trainVectors: false });
  expect(frozen.state.arrays.table).toEqual(frozen.before.arrays.table);
  expect(frozen.state.arrays.gates).not.toEqual(frozen.before.arrays.gates);
  const free = await train("gru");
  expect(free.state.arrays.table).not.toEqual(free.before.arrays.table);
});

test.each([
  ["zero", 1],
  ["random", "all"],
])("the embedding is as wide as a file's vectors, and words without one start at %s", async (unknownWords, started) => {
  const vectorFile = new Blob(["awful 1 2 3\n"]);
  const { terms, arrays } = (await train("hybrid", { wordVectors: "file", unknownWords }, { vectorFile })).before;
  const rows = terms.vocabulary.map((_, word) => [...arrays.table.subarray(3 * (word + 1), 3 * (word + 2))]);
  expect(arrays.table.length).toBe(3 * (rows.length + 1));
  expect(rows[terms.vocabulary.indexOf("awful")]).toEqual([1, 2, 3]);
  expect(rows.filter((row) => row.some(Boolean)).length).toBe(started === "all" ? rows.length : started);
});

test("the MLP's selection keeps the words that go with a label", async () => {
  const { state } = await train("mlp", { topFeatures: 9 });
  expect(state.terms.terms.toSorted()).toEqual(["!", "again", "awful", "fine", "great", "i", "never", "suppose", "😍"]);
});

test("the MLP takes mean word vectors, of the dimensions kept", async () => {
  const { state } = await train("mlp", { features: "vectors", wordVectors: "cbow", keepDimensions: 4 });
  expect(state.arrays.table.length).toBe((4 + 1) * 11);
});

test("an untrained MLP's loss is ln 3 under a softmax, and 3 ln 2 under three sigmoids", async () => {
  const even = { classWeights: Float32Array.of(1, 1, 1) };
  expect((await train("mlp", {}, even)).loss).toBeCloseTo(Math.log(3), 0);
  expect((await train("mlp", { output: "sigmoid" }, even)).loss).toBeCloseTo(3 * Math.log(2), 0);
});
