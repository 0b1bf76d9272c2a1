import { randomBinomial, randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { seededRandom } from "../../data/random";
import { wilsonScore } from "../../evaluate/intervals";
import { isClear, likeForLike } from "./changes";
import { Counts } from "./counts";
import { estimateErrorRates, getTestDesignEffect } from "./error-rates";
import { Estimator } from "./shares";
import { findSpikes } from "./spikes";

const random = seededRandom(1, "simulation");
const binomial = (rows, chance) => randomBinomial.source(random)(rows, chance)();
const normal = randomNormal.source(random)();

function createCounts(...predicted) {
  return Object.assign(new Counts(predicted.length), { predicted, rows: predicted.reduce((a, b) => a + b) });
}

function createEvaluation(confusion, designEffect = 1) {
  const correctCount = confusion.reduce((total, row, c) => total + row[c], 0);
  const rowCount = confusion.flat().reduce((a, b) => a + b);
  return { confusion, accuracy: wilsonScore(correctCount, rowCount, designEffect) };
}

/** The predictions of a model that catches 85% of a class and wrongly adds 25% of the rest. */
function predict(rows, fraction) {
  const hits = binomial(rows, 0.85 * fraction + 0.25 * (1 - fraction));
  return [hits, rows - hits];
}

let nextGroupId = 0;

/** Texts with a heavy-tailed number of retweets each. */
function createRetweetedCounts(textCount, chance) {
  const counts = new Counts(2);
  for (let text = 0; text < textCount; text++) {
    const [classIndex, id] = [Number(random() >= chance), nextGroupId++];
    const size = Math.min(200, Math.floor((1 - random()) ** -0.8));
    for (let copy = 0; copy < size; copy++) counts.addRow("predicted", classIndex, size > 1 ? id : undefined);
  }
  return counts;
}

const plain = new Estimator(new Counts(2), 0, null);

test.each([
  [50, 2000],
  [5000, 100],
  [500, 500],
])("intervals for %i texts, from a model with %i test rows, cover the true share", (rows, tested) => {
  let [covered, width] = [0, 0];
  for (let trial = 0; trial < 500; trial++) {
    const truth = 0.05 + 0.9 * random();
    const evaluation = createEvaluation([predict(tested / 2, 1), predict(tested / 2, 0)]);
    const counts = createCounts(...predict(rows, truth));
    const estimator = new Estimator(counts, 0, estimateErrorRates(evaluation, 0, counts.predicted));
    const { value, low, high } = estimator.figure(counts).share;
    expect(value).toBeCloseTo(counts.predicted[0] / rows, 4);
    covered += Number(low <= truth && truth <= high) / 500;
    width += (high - low) / 500;
  }
  expect(covered).toBeGreaterThan(0.93);
  expect(width).toBeLessThan(0.45);
});

test("the offset follows the batch's own mix of the other classes", () => {
  const evaluation = createEvaluation([
    [800, 150, 50],
    [300, 600, 100],
    [50, 150, 800],
  ]);
  // A true mix of 20%, 70% and 10% gives these predictions.
  expect(estimateErrorRates(evaluation, 0, [375, 465, 160]).offset).toBeCloseTo(0.2 - 0.375, 2);
});

test("the test set's design effect is read back from its interval", () => {
  const confusion = [
    [80, 20],
    [30, 70],
  ];
  expect(getTestDesignEffect(createEvaluation(confusion, 4))).toBeCloseTo(4, 6);
});

/** Of 100 reports, each of 4 groups, those with a spike anywhere, and with one on group 0's day 10. */
function countAlarms({ fraction, rows, wobble = 0, rise = 0, hasRetweets = false, dayCount = 20 }) {
  const found = Array.from({ length: 100 }, () => {
    const grid = Array.from({ length: dayCount }, (_, day) =>
      Array.from({ length: 4 }, (_, group) => {
        const chance = fraction + wobble * normal() + (day === 10 && group === 0 ? rise : 0);
        const hits = binomial(rows, chance);
        return hasRetweets ? createRetweetedCounts(rows, chance) : createCounts(hits, rows - hits);
      }),
    );
    const groups = [0, 1, 2, 3].map((group) => grid.map((cells) => [cells[group]]));
    return findSpikes(plain, [grid, ...groups]).spikes;
  });
  const isPlanted = ({ track, period }) => track === 1 && period === 10;
  return {
    any: found.filter((spikes) => spikes.length > 0).length,
    planted: found.filter((spikes) => spikes.some(isPlanted)).length,
  };
}

test.each([
  ["a common class", { fraction: 0.6, rows: 200 }],
  ["a rare class on small days", { fraction: 0.03, rows: 40 }],
  ["large days that wobble by themselves", { fraction: 0.4, rows: 5000, wobble: 0.04 }],
  ["retweeted texts", { fraction: 0.3, rows: 40, hasRetweets: true, dayCount: 8 }],
])("few reports on %s raise any false alarm", { timeout: 60_000 }, (_, days) => {
  expect(countAlarms(days).any).toBeLessThanOrEqual(10);
});

test("a rise from 30% to 50% on a day of 200 texts is nearly always found", () => {
  expect(countAlarms({ fraction: 0.3, rows: 200, rise: 0.2 }).planted).toBeGreaterThan(90);
});

test("with retweets, intervals cover the true share and equal brands or periods seldom differ", () => {
  let [covered, brandAlarms, periodAlarms] = [0, 0, 0];
  for (let trial = 0; trial < 1000; trial++) {
    const [first, second] = [0, 1].map(() => createRetweetedCounts(200, 0.3));
    const { low, high } = plain.figure(first).share;
    covered += Number(low <= 0.3 && high >= 0.3);
    brandAlarms += Number(isClear(plain.compareSubsets(first, second), 1));
    periodAlarms += Number(isClear(likeForLike(plain, [first], [second]), 1));
  }
  expect(covered).toBeGreaterThan(930);
  expect(Math.max(brandAlarms, periodAlarms)).toBeLessThan(70);
});
