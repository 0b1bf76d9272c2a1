import Papa from "papaparse";
import { expect, test } from "vitest";
import { ROLES } from "../../data/dataset";
import { splitDataset } from "../../data/split";
import { measureBaseline, rowsTrainedOn } from "../drift/baseline";
import { openData } from "../inspect";
import { knownTexts } from "./known-texts";
import { newTrainingRows } from "./new-rows";
import { analyse, breathe, posts, toyModel } from "./testing/batches";

const model = await toyModel();

/** The data that Retrain opens after `added` is scored, for a model whose data is `own`. */
async function openRetrainingData(own, options, added, choices = {}) {
  const ownFile = { name: "own.csv", bytes: new TextEncoder().encode(Papa.unparse(own)) };
  const { summary } = await openData([ownFile], options);
  const analysis = await analyse(model, added, choices);
  const next = await newTrainingRows(
    analysis.batch,
    analysis.tally,
    analysis.choices,
    { ...summary, options },
    breathe,
  );
  const addedFile = { name: next.file.name, bytes: new Uint8Array(await next.file.arrayBuffer()) };
  return (await openData([ownFile, addedFile], next.options)).dataset;
}

const withColumn = (rows, name, getValue) => rows.map((row, index) => ({ ...row, [name]: getValue(row, index) }));
const rated = (rowCount) =>
  posts(rowCount, 0.4).map(({ text, label }, index) => ({
    text,
    Rating: (label === "negative" ? 1 : 4) + (index % 2),
  }));
const RATING_CLASSES = { 1: "negative", 2: "negative", 4: "positive", 5: "positive" };

test("ratings give no labels until each is matched to a class, and then add no class", async () => {
  for (const labels of [undefined, { 1: "negative" }]) {
    const { tally, report, drift } = await analyse(model, rated(200), { labelColumn: "Rating", labels });
    expect(tally.labelMatching.isPending).toBe(true);
    expect([tally.rows.newLabelled, report.overall.total.labelled, drift.verdict]).toEqual([0, 0, "steady"]);
  }
  const choices = { labelColumn: "Rating", labels: RATING_CLASSES };
  expect((await analyse(model, rated(200), choices)).report.findings[0]).toBe("40% of 200 texts are negative.");
  const dataset = await openRetrainingData(posts(100, 0.5), {}, rated(200), choices);
  expect(dataset.classes).toEqual(["negative", "positive"]);
  expect(dataset.labels.filter((label) => label === 0)).toHaveLength(50 + 80);
});

test("two labels can be swapped, whether or not the training data's are too", async () => {
  const labels = { negative: "positive", positive: "negative" };
  expect((await analyse(model, posts(200, 0.2), { labels })).report.overall.total.counts).toEqual([160, 40]);
  for (const options of [{}, { labels }]) {
    const dataset = await openRetrainingData(posts(100, 0.5), options, posts(200, 0.2), { labels });
    expect(dataset.labels.slice(100).filter((label) => dataset.classes[label] === "negative")).toHaveLength(160);
  }
});

test("a split by date stays one, and most of the added rows are trained on", async () => {
  const own = withColumn(posts(3000, 0.5), "date", (_, index) => `${(index % 25) + 1}/01/2024`);
  const added = withColumn(posts(500, 0.5), "created", (_, index) => `02/${(index % 25) + 1}/2024`);
  const { roles } = await openRetrainingData(own, { splitByDate: true }, added);
  expect(new Set(roles.slice(0, 3000))).toEqual(new Set([ROLES.indexOf("train")]));
  const rolesByDay = Array.from(roles.slice(3000, 3025), (role) => ROLES[role]);
  expect(rolesByDay).toEqual([...Array(16).fill("train"), ...Array(3).fill("validation"), ...Array(6).fill("test")]);
  await expect(openRetrainingData(own, { splitByDate: true }, posts(50, 0.5))).rejects.toThrow(/need dates too/);
});

test("added rows stay together with the old rows of their group", async () => {
  const withAuthors = (rows, name) => withColumn(rows, name, (_, index) => `author ${index % 50}`);
  const [own, options] = [withAuthors(posts(200, 0.5), "author"), { groupColumn: "author" }];
  const { groups } = await openRetrainingData(own, options, withAuthors(posts(100, 0.5), "Author"));
  expect(groups.slice(200)).toEqual(groups.slice(0, 100));
  await expect(openRetrainingData(own, options, posts(50, 0.5))).rejects.toThrow(/need that column too/);
});

test("after retraining, neither the added file nor another like it calls for retraining", async () => {
  const createReviews = (rowCount) =>
    withColumn(posts(rowCount, 0.5), "text", ({ text }) => `${"nice dress ".repeat(15)}${text}`);
  const added = createReviews(300);
  expect((await analyse(model, added)).drift.verdict).toBe("retrain");

  const dataset = await openRetrainingData(posts(2000, 0.5), {}, added);
  const split = splitDataset(dataset, { seed: 1 });
  const probabilities = await model.classifier.predict(Array.from(split.test, (row) => dataset.texts[row]));
  const retrained = {
    ...model,
    report: { ...model.report, baseline: await measureBaseline(dataset, split, probabilities, breathe) },
    known: await knownTexts(dataset, rowsTrainedOn(split), breathe),
  };
  expect((await analyse(retrained, added)).drift.verdict).toBe("steady");
  expect((await analyse(retrained, createReviews(300))).drift.verdict).toBe("steady");
  const unlike = withColumn(posts(300, 0.5), "text", ({ text }) => `${text} polyester zipper hemline`);
  expect((await analyse(retrained, unlike)).drift.verdict).toBe("retrain");
});
