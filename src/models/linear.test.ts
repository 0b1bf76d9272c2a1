import { describe, expect, test } from "vitest";
import { InputError } from "../data/input-error";
import { seededRandom } from "../data/random";
import { linear } from "./linear";
import { LOGITS_PER_MARGIN, Planes } from "./linear/planes";
import { RunningMean } from "./linear/running-mean";
import { validationLogits } from "./testing/small-job";
import { LABELS, QUERIES, runEpoch, SEPARABLE, startLearner, TEXTS, trainModel } from "./testing/word-job";

const start = (options) => startLearner(linear, options);
const trained = (options, epochs) => trainModel(linear, options, epochs);

// Recorded from scikit-learn: LinearSVC(C=0.25, class_weight="balanced") on the union of TfidfVectorizers
// of word 1-2-grams and char_wb 2-5-grams, both with sublinear_tf and min_df=2.
describe("reaches scikit-learn's margins", () => {
  const asLogits = (margins) => margins.map((margin) => expect.closeTo(margin * LOGITS_PER_MARGIN, 4));

  test("with three classes", async () => {
    const { learner, scorer } = await trained();
    expect(learner.parameters).toBe(3 * (64 + 1));
    expect([...(await scorer.logits(QUERIES))]).toEqual(
      asLogits([0.13455, -0.11154, -0.96825, -0.73635, -0.0015, -0.10125, -0.22082, -0.11215, -0.17961]),
    );
  });

  test("with two", async () => {
    const { scorer } = await trained({ labels: LABELS.map((label) => Number(label === 0)) });
    expect([...(await scorer.logits(QUERIES))]).toEqual(
      asLogits([0.29146, -0.59097, -0.14423].flatMap((margin) => [-margin, margin])),
    );
  });
});

test("the scorer gives the learner's validation logits, in any batch", async () => {
  const { learner, scorer } = await trained({}, 1);
  const logits = await validationLogits(learner);
  expect([...(await scorer.logits(QUERIES))]).toEqual(logits);
  expect([...(await scorer.logits([QUERIES[1]]))]).toEqual(logits.slice(3, 6));
});

test("an epoch takes each row once, lowers the loss, and training converges", async () => {
  const { learner } = await start(SEPARABLE);
  expect(runEpoch(learner)).toBe(SEPARABLE.texts.length);
  const first = await learner.takeTally();
  expect(learner.hasConverged()).toBe(false);
  runEpoch(learner);
  const second = await learner.takeTally();
  expect(second.loss).toBeLessThan(first.loss);
  expect(second.correct).toBe(SEPARABLE.texts.length);
  for (let epoch = 0; epoch < 8; epoch++) runEpoch(learner);
  expect(learner.hasConverged()).toBe(true);
});

test("the running mean evens out swings", () => {
  const live = new Planes(Float32Array.of(4), Float32Array.of(0));
  const mean = new RunningMean(live);
  expect(mean.planes.weights[0]).toBe(4);
  for (let reading = 0; reading < 40; reading++) {
    live.biases[0] = reading % 2 ? 3 : 1;
    mean.takeReading();
  }
  expect(mean.planes.weights[0]).toBe(4);
  expect(Math.abs(mean.planes.biases[0] - 2)).toBeLessThan(0.1);
});

test("a seed decides the weights, and later training leaves a snapshot alone", async () => {
  const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => trained({ seed }, 1)));
  runEpoch(first.learner);
  expect(first.model.state).toEqual(again.model.state);
  expect(first.model.state.arrays.weights).not.toEqual(other.model.state.arrays.weights);
});

test("a limit keeps the commonest features, and the words of each pair", async () => {
  const texts = [...TEXTS, "yawning through", "through, yawning", "good plot"];
  const labels = [...LABELS, 1, 1, 0];
  expect((await trained({ texts, labels }, 0)).model.state.arrays.idf.length).toBeGreaterThan(100);
  const { terms, arrays } = (await trained({ texts, labels, changes: { maxFeatures: 100 } })).model.state;
  expect(arrays.idf).toHaveLength(100);
  expect(terms.grams).toContain("good");
  expect(terms.grams).toContain("plot");
  expect(arrays.pairs.length).toBeGreaterThan(0);
  expect(terms.partners).toEqual([]);
});

test("the vocabulary spells out no text: not by its order, nor by pairs that one text and its copies have", async () => {
  const secret = "zoe owes max money";
  const texts = [...TEXTS, secret, secret, "bad plot twist"];
  const { terms, arrays } = (await trained({ texts, labels: [...LABELS, 0, 0, 1] }, 1)).model.state;
  expect(Array.from(arrays.pairs, (word) => terms.words[word])).toEqual(["bad", "plot", "good", "film"]);
  expect(terms.words).toEqual(terms.words.toSorted());
  expect(terms.grams).toEqual(terms.grams.toSorted());
});

test("learns many classes", async () => {
  const labels = Array.from({ length: 200 * 3 }, (_, row) => row % 200);
  const { scorer } = await trained({ texts: labels.map((label, row) => `topic${label} note${row % 7}`), labels }, 5);
  for (const label of [0, 77, 199]) {
    const logits = await scorer.logits([`topic${label}`]);
    expect(logits.indexOf(Math.max(...logits))).toBe(label);
  }
});

test("texts with no tokens give finite logits", async () => {
  const { scorer } = await trained({ texts: ["😀", "😞"], labels: [0, 1], changes: { removeEmoji: true } });
  expect([...(await scorer.logits(["😀"]))]).toEqual([expect.closeTo(0), expect.closeTo(0)]);
});

test("knows its words and their variants, and no gibberish", async () => {
  const { scorer } = await trained({ texts: [...TEXTS, "wonderful", "so wonderful"], labels: [...LABELS, 0, 0] });
  expect(["good film", "wonderfull", "xqzj 不好", ""].map((text) => scorer.read(text).known)).toEqual([2, 1, 0, 0]);
});

test("Stop gets through while the features are fitted", async () => {
  const breathe = () => Promise.reject(new Error("stopped"));
  await expect(start({ texts: TEXTS.map((text) => `${text} `.repeat(500)), breathe })).rejects.toThrow("stopped");
});

test.each([
  ["a missing list", ({ state }) => delete state.terms.grams],
  ["a longer vocabulary", ({ state }) => state.terms.words.push("extra")],
  ["too few weights", ({ state }) => Object.assign(state.arrays, { weights: new Float32Array(3) })],
  ["a zero IDF", ({ state }) => state.arrays.idf.fill(0)],
  ["another number of classes", ({ classes }) => classes.pop()],
])("refuses a model with %s", async (_, damage) => {
  const { model } = await trained({}, 1);
  damage(model);
  await expect(linear.createScorer(model)).rejects.toThrow(InputError);
});

test("learns Chinese, negations included, with defaults", async () => {
  const subjects = ["这家餐厅", "这部电影", "这个手机", "酒店的房间", "他们的服务", "这本书", "今天的午饭", "这件衣服"];
  const verdicts = [
    ["太差了", "一点也不好", "让人失望", "我不喜欢", "真糟糕", "不值得推荐"],
    ["太棒了", "非常好", "让人满意", "我很喜欢", "真不错", "很值得推荐"],
  ];
  const random = seededRandom(1, "chinese");
  const rows = verdicts.flatMap((list, label) =>
    list.flatMap((verdict) =>
      subjects.map((subject) => ({ text: `${subject}${verdict}。`, label, held: random() < 0.25 })),
    ),
  );
  const train = rows.filter((row) => !row.held);
  const held = [
    ...rows.filter((row) => row.held),
    { text: "咖啡不好，很失望", label: 0 },
    { text: "咖啡不错，很满意", label: 1 },
  ];
  const { scorer } = await trained({ texts: train.map((row) => row.text), labels: train.map((row) => row.label) }, 6);
  const logits = await scorer.logits(held.map((row) => row.text));
  expect(held.map((_, i) => Number(logits[2 * i + 1] > 0))).toEqual(held.map((row) => row.label));
});
