import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test, vi } from "vitest";
import { InputError } from "../../data/input-error";
import { dropoutSource } from "../../ops/dropout";
import { engineNamed } from "../../ops/testing/engines";
import { expectClose } from "../../ops/testing/parity";
import { tinyCheckpoint } from "../pretrained/testing/tiny-checkpoint";
import { openScorer } from "../testing/open-scorer";
import { readyModel } from "./ready";
import * as recipe from "./recipe";
import { MODES } from "./settings";
import { encoder, tinyJob, trainEpochs, validationLogits } from "./testing/tiny-job";

vi.mock("./recipe", { spy: true });
vi.mock("../../ops/dropout", { spy: true });

const engine = await engineNamed("plain SIMD");
const classes = ["no", "so-so", "yes"];

async function trained(job, epochs = job.settings.epochs) {
  const learner = await encoder.createLearner(job);
  await trainEpochs(learner, epochs);
  const [state, logits, saved] = [await learner.snapshot(), await validationLogits(learner), await learner.save?.()];
  learner.dispose();
  return { model: { architecture: encoder.id, settings: job.settings, classes, state, temperature: 1 }, logits, saved };
}

async function score(model, texts) {
  const tensors = tf.memory().numTensors;
  const scorer = await openScorer(encoder, model, engine);
  const logits = await scorer.logits(texts);
  scorer.dispose();
  expect(tf.memory().numTensors).toBe(tensors);
  return logits;
}

describe.each(MODES)("the mode %s", (mode) => {
  test("learns its rows, and its saved model answers as the learner did", async () => {
    const job = await tinyJob(engine, { mode, epochs: 20, learningRate: 0.005 });
    const { model, logits } = await trained(job);
    expectClose(await score(model, job.validationTexts), logits, 1e-4);
    const own = await score(model, job.train.texts);
    const right = job.train.labels.filter(
      (label, row) => own[3 * row + label] === Math.max(...own.slice(3 * row, 3 * row + 3)),
    );
    expect(right.length).toBeGreaterThanOrEqual(20);
  });
});

test.each([
  [{ mode: "frozen" }, []],
  [{ mode: "top", topLayers: 1 }, ["layer2"]],
  [{ mode: "top", topLayers: 9 }, ["layer0", "layer1", "layer2"]],
  [{ mode: "full", trainEmbeddings: false }, ["layer0", "layer1", "layer2"]],
  [{ mode: "full" }, ["embeddingNorm", "layer0", "layer1", "layer2", "positions", "words"]],
])("%o changes only its own part, and never the checkpoint", async (settings, expected) => {
  const job = await tinyJob(engine, settings);
  const [before, after] = [(await trained(job, 0)).model.state.arrays, (await trained(job, 1)).model.state.arrays];
  const changed = Object.keys(after).filter((name) => after[name].some((value, i) => value !== before[name][i]));
  expect(new Set(changed.map((name) => name.split(".")[0]))).toEqual(new Set([...expected, "head"]));
  expect((await job.loadCheckpoint()).weights).toEqual((await tinyCheckpoint()).weights);
});

test("a step in several passes is the step in one", async () => {
  const job = await tinyJob(engine, { epochs: 1 }, { hidden_dropout_prob: 0, attention_probs_dropout_prob: 0 });
  const whole = await trained(job);
  vi.mocked(recipe.trainingPassTokens).mockReturnValueOnce(30);
  const learner = await encoder.createLearner(job);
  expect((await trainEpochs(learner, 1)).length).toBeGreaterThan(2 * whole.saved.numbers.steps);
  expectClose(await validationLogits(learner), whole.logits, 1e-4);
  learner.dispose();
});

test("each step draws its own dropout masks, from the run's seed", async () => {
  const job = await tinyJob(engine, { epochs: 1 });
  vi.mocked(dropoutSource).mockClear();
  const { steps } = (await trained(job)).saved.numbers;
  expect(steps).toBeGreaterThan(1);
  expect(vi.mocked(dropoutSource).mock.calls).toEqual(Array.from({ length: steps }, (_, step) => [job.seed, step]));
});

test("a resumed run ends bit for bit as an unbroken one", async () => {
  const job = await tinyJob(engine, { epochs: 3 });
  const learner = await encoder.createLearner(job);
  learner.restore(structuredClone((await trained(job, 1)).saved), 1);
  await trainEpochs(learner, 2);
  expect(await learner.snapshot()).toEqual((await trained(job)).model.state);
  learner.dispose();
});

test("the rate rises for a tenth of the steps and then falls, and no step is wasted", () => {
  const shares = Array.from({ length: 20 }, (_, step) => recipe.rateShare(step, 20));
  expect([shares[0], shares[1], shares[2], shares[19]]).toEqual([0.5, 1, 18 / 19, 1 / 19]);
  expect(recipe.rateShare(0, 1)).toBe(1);
});

describe("a checkpoint that is already a classifier", () => {
  // Recorded from Python's transformers 5.27 in float64, on the same files.
  test.each([
    [{}, [0.069402, -0.160705, 0.079858, 0.075755, -0.105875, 0.080823]],
    [{ hidden_act: "gelu_new", layer_norm_eps: 0.01 }, [0.069015, -0.162176, 0.077702, 0.075499, -0.106859, 0.078919]],
  ])("gives Python's logits with its own head: %o", async (config, expected) => {
    const model = readyModel(await tinyCheckpoint({ labels: classes, config }), "tiny");
    expect(model.classes).toEqual(classes);
    expectClose(await score(model, ["I love this film!", ""]), expected, 2e-5);
  });

  test("scores a text alike in any company, and reads no further than its positions", async () => {
    const model = readyModel(await tinyCheckpoint({ labels: classes }), "tiny");
    const long = "a good day ".repeat(40);
    const together = await score(model, [...Array(20).fill(long), `${long} bad`, "good"]);
    expect(together.slice(-6)).toEqual(await score(model, [long, "good"]));
  });

  test("gets a new head when it is trained", async () => {
    const job = { ...(await tinyJob(engine)), loadCheckpoint: () => tinyCheckpoint({ labels: ["down", "up"] }) };
    const { model, logits } = await trained(job, 1);
    expectClose(await score(model, job.validationTexts), logits, 1e-4);
  });

  test("is told from one that is not", async () => {
    const checkpoint = await tinyCheckpoint();
    expect(() => readyModel(checkpoint, "tiny")).toThrow("tiny is not a classifier yet");
  });
});

test.each(["words", "layer1.expand", "head.output"])("a saved model whose %s is cut short is refused", async (name) => {
  const { model } = await trained(await tinyJob(engine), 0);
  model.state.arrays[name] = model.state.arrays[name].slice(1);
  await expect(score(model, ["good"])).rejects.toThrow(InputError);
});

test.each([
  ["last", true],
  ["best", false],
])("with keep=%s, the loop is told which weights to keep", async (keep, keepsLatest) => {
  const learner = await encoder.createLearner(await tinyJob(engine, { keep }));
  expect(learner.keepsLatest).toBe(keepsLatest);
  learner.dispose();
});
