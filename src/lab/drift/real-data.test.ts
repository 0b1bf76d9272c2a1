import { existsSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { indices, seededRandom, shuffle } from "../../data/random";
import { openData } from "../inspect";
import { knownTexts } from "../report/known-texts";
import { analyse, breathe, remembering } from "../report/testing/batches";
import { startLab, trainOn } from "../testing/lab";
import { rowsTrainedOn } from "./baseline";

const [AIRLINE, CLOTHING] = ["airline/Tweets.csv", "clothing/reviews.csv"].map((path) => `../shared/data/${path}`);
const lab = startLab();

async function shuffled(path, options) {
  const { dataset } = await openData([{ name: "data.csv", bytes: readFileSync(path) }], options);
  const rows = [...shuffle(indices(dataset.texts.length), seededRandom(1, "rows"))];
  return {
    classes: dataset.classes,
    rows: rows.map((row) => ({ text: dataset.texts[row], label: dataset.labels[row] })),
  };
}

describe.skipIf(!existsSync(AIRLINE))("a model of airline tweets (skipped without ../shared)", () => {
  let files = [];
  beforeAll(async () => {
    files = [await shuffled(AIRLINE), await shuffled(CLOTHING, { labelColumn: "Recommended IND" })];
  }, 120_000);

  test.each([
    ["linear", {}],
    ["bilstm", { epochs: 2 }],
    ["auto", {}],
  ])("%s is quiet on held-out tweets, and fires on clothing reviews", { timeout: 300_000 }, async (id, settings) => {
    const [{ classes, rows }, clothing] = files;
    const own = rows.slice(0, 1200);
    const texts = own.map(({ text }) => text);
    const labels = Int32Array.from(own, ({ label }) => label);
    const dataset = { texts, labels, classes, unseenClasses: [], roles: new Uint8Array(own.length) };
    const run = await trainOn(lab, dataset, { model: id, settings });

    const tweets = rows.slice(-800).map(({ text, label }) => ({ text, label: classes[label] }));
    const reviews = clothing.rows.slice(0, 150).map(({ text }) => ({ text }));
    const opened = await lab.classifier(run.model);
    const classifier = await remembering(
      opened,
      [...tweets, ...reviews].map(({ text }) => text),
    );
    const model = {
      classifier,
      report: run.report,
      known: await knownTexts(dataset, rowsTrainedOn(run.split), breathe),
    };
    const random = seededRandom(1, "batches");
    const verdict = async (pool, size) =>
      (await analyse(model, shuffle([...pool], random).slice(0, size))).drift.verdict;
    for (const size of [20, 20, 20, 20, 20, 100, 100, 100, 800]) expect(await verdict(tweets, size)).toBe("steady");
    for (const size of [40, 40, 150]) expect(await verdict(reviews, size)).toBe("retrain");
    opened.dispose();
  });
});
