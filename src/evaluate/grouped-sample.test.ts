import { expect, test } from "vitest";
import { indices, seededRandom } from "../data/random";
import { finish } from "../data/steps";
import { groupTestRows } from "../data/test-groups";
import { evaluate } from "./evaluation";
import { testGap } from "./gaps";
import { collectSample } from "./grouped-sample";
import { scorecardInSteps } from "./scorecard";

const gapOptions = { classes: 2, comparisons: 1, seed: 1, testToTrain: 0.25 };
const predictWithAccuracy = (truth, accuracy, random) =>
  truth.map((label) => (random() < accuracy ? label : 1 - label));
const selectRows = (values, rows) => rows.map((row) => values[row]);

/** Group ids with Pareto-distributed sizes: most texts occur once, and a few dozens of times. */
function drawRetweetGroups(groupCount, random) {
  const drawSize = () => Math.min(60, Math.floor((1 - random()) ** -0.8));
  return Int32Array.from([...indices(groupCount)].flatMap((group) => Array(drawSize()).fill(group)));
}

function computeScores(truth, positiveProbabilities, groups) {
  const probabilities = Float32Array.from([...positiveProbabilities].flatMap((p) => [1 - p, p]));
  const evaluation = evaluate(truth, probabilities, ["a", "b"], {
    unseenClasses: [],
    majorityClass: 0,
    seed: 1,
    groups,
  });
  return finish(scorecardInSteps(evaluation, truth, { probabilities }, groups)).scores;
}

test("repeating each text four times changes no interval and no p-value", () => {
  const random = seededRandom(1, "duplicates");
  const truth = indices(200).map((row) => Number(row % 3 === 0));
  const texts = Array.from(truth, () => Array.from({ length: 8 }, () => random().toString(36).slice(2)).join(" "));
  const scores = Float32Array.from(truth, (label) => 0.3 * label + 0.7 * random());
  const repeated = indices(800).map((row) => row % 200);
  const copies = Array.from(repeated, (row, index) => (index < 200 ? texts[row] : `RT @user${index}: ${texts[row]}`));
  const groups = finish(groupTestRows({ texts: copies }));

  const actual = computeScores(
    selectRows(truth, repeated),
    Array.from(repeated, (row) => scores[row]),
    groups,
  );
  for (const [metric, { low, high }] of Object.entries(computeScores(truth, scores))) {
    expect(actual[metric]).toMatchObject({ low: expect.closeTo(low, 6), high: expect.closeTo(high, 6) });
  }

  const [ours, theirs] = [0.8, 0.7].map((accuracy) => predictWithAccuracy(truth, accuracy, random));
  const pair = {
    truth: selectRows(truth, repeated),
    ours: selectRows(ours, repeated),
    theirs: selectRows(theirs, repeated),
  };
  expect(testGap([{ ...pair, groups }], gapOptions).p).toBe(testGap([{ truth, ours, theirs }], gapOptions).p);
});

test("with retweet-like duplicates, equal models differ significantly in about 5% of simulations", () => {
  const falseAlarms = { byRow: 0, byGroup: 0 };
  for (let seed = 0; seed < 60; seed++) {
    const random = seededRandom(seed, "retweets");
    const groups = drawRetweetGroups(200, random);
    const labels = indices(200).map((row) => row % 2);
    const [ours, theirs] = [0, 1].map(() => selectRows(predictWithAccuracy(labels, 0.75, random), groups));
    const pair = { truth: selectRows(labels, groups), ours, theirs };
    falseAlarms.byRow += Number(testGap([pair], gapOptions).real);
    falseAlarms.byGroup += Number(testGap([{ ...pair, groups }], gapOptions).real);
  }
  expect(falseAlarms.byRow).toBeGreaterThan(20);
  expect(falseAlarms.byGroup).toBeLessThanOrEqual(6);
});

test("with retweet-like duplicates, 95% intervals cover the population's scores", () => {
  const covered = { accuracy: 0, macroF1: 0, macroRecall: 0, auc: 0 };
  // Scores are uniform on 0 to 0.7 or on 0.3 to 1, and the classes are balanced.
  const expected = { accuracy: 5 / 7, macroF1: 5 / 7, macroRecall: 5 / 7, auc: 1 - (4 / 7) ** 2 / 2 };
  for (let seed = 0; seed < 100; seed++) {
    const random = seededRandom(seed, "coverage");
    const groups = drawRetweetGroups(200, random);
    const labels = indices(200).map(() => Number(random() < 0.5));
    const scores = Array.from(labels, (label) => 0.3 * label + 0.7 * random());
    const actual = computeScores(
      selectRows(labels, groups),
      Array.from(groups, (group) => scores[group]),
      groups,
    );
    for (const [metric, value] of Object.entries(expected)) {
      covered[metric] += Number(actual[metric].low <= value && value <= actual[metric].high);
    }
  }
  for (const count of Object.values(covered)) expect(count).toBeGreaterThanOrEqual(92);
});

test("groups of independent rows have a design effect near 1", () => {
  const random = seededRandom(1, "independent");
  const rows = indices(4000);
  const groups = rows.map((row) => row % 400);
  expect(collectSample(rows, groups, () => random() < 0.8).getDesignEffect()).toBeLessThan(1.2);
});
