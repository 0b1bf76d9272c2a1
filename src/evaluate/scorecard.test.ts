import { randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { seededRandom } from "../data/random";
import { finish } from "../data/steps";
import { evaluate } from "./evaluation";
import { scorecardInSteps } from "./scorecard";

function score(truth, probabilities, classes, unseenClasses = []) {
  const [labels, flat] = [Int32Array.from(truth), Float32Array.from(probabilities)];
  return finish(
    scorecardInSteps(evaluate(labels, flat, classes, { unseenClasses, majorityClass: 0, seed: 1 }), labels, {
      probabilities: flat,
    }),
  );
}
const close = (values) => values.map((value) => expect.closeTo(value, 5));

// From scikit-learn. The curves are the first class's; each average is over the classes that some row has.
const RECORDED = [
  {
    name: "tied scores",
    truth: [0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 0],
    eighths: [
      4, 2, 2, 4, 2, 2, 2, 2, 4, 5, 2, 1, 1, 6, 1, 2, 2, 4, 2, 4, 2, 2, 4, 2, 4, 1, 3, 6, 1, 1, 2, 2, 4, 4, 2, 2,
    ],
    scores: { macroPrecision: 0.666667, macroRecall: 0.655556, auc: 0.840041 },
    majority: { macroPrecision: 0.138889, macroRecall: 0.333333 },
    averagePrecision: [0.757576, 0.616667, 0.694444],
    roc: [0.0, 0.0, 0.0, 0.2, 0.0, 0.4, 0.285714, 0.8, 0.857143, 1.0, 1.0, 1.0],
    precisionRecall: [0.0, 1.0, 0.2, 1.0, 0.4, 1.0, 0.8, 0.666667, 1.0, 0.454545, 1.0, 0.416667],
  },
  {
    name: "a class never predicted",
    truth: [0, 0, 0, 1, 1, 1, 2, 2, 0, 1],
    eighths: [6, 1, 1, 4, 3, 1, 2, 5, 1, 1, 5, 2, 4, 2, 2, 0, 7, 1, 4, 1, 3, 1, 4, 3, 5, 1, 2, 3, 4, 1],
    scores: { macroPrecision: 0.4, macroRecall: 0.5, auc: 0.875 },
    majority: { macroPrecision: 0.133333, macroRecall: 0.333333 },
    averagePrecision: [0.792857, 0.709524, 1.0],
    roc: [0.0, 0.0, 0.0, 0.25, 0.0, 0.5, 0.333333, 0.75, 0.5, 0.75, 0.5, 1.0, 0.833333, 1.0, 1.0, 1.0],
    precisionRecall: [0.0, 1.0, 0.25, 1.0, 0.5, 1.0, 0.75, 0.6, 0.75, 0.5, 1.0, 0.571429, 1.0, 0.444444, 1.0, 0.4],
  },
  {
    name: "a class absent from the rows",
    truth: [0, 0, 0, 0, 1, 1, 1, 1, 1],
    eighths: [6, 1, 1, 1, 2, 5, 2, 5, 1, 4, 3, 1, 1, 5, 2, 4, 2, 2, 0, 7, 1, 2, 2, 4, 3, 4, 1],
    scores: { macroPrecision: 0.708333, macroRecall: 0.55, auc: 0.675 },
    majority: { macroPrecision: 0.222222, macroRecall: 0.5 },
    averagePrecision: [0.666667, 0.733333],
    roc: [0.0, 0.0, 0.0, 0.25, 0.2, 0.5, 0.4, 0.5, 0.6, 0.75, 0.8, 1.0, 1.0, 1.0],
    precisionRecall: [0.0, 1.0, 0.25, 1.0, 0.5, 0.666667, 0.5, 0.5, 0.75, 0.5, 1.0, 0.5, 1.0, 0.444444],
  },
];

test.each(RECORDED)("agrees with scikit-learn on $name", (recorded) => {
  const { scores, majority, curves } = score(
    recorded.truth,
    recorded.eighths.map((n) => n / 8),
    ["a", "b", "c"],
  );
  for (const [metric, value] of Object.entries(recorded.scores)) expect(scores[metric].value).toBeCloseTo(value, 5);
  for (const [metric, value] of Object.entries(recorded.majority)) expect(majority[metric]).toBeCloseTo(value, 5);
  expect(curves.map(({ averagePrecision }) => averagePrecision)).toEqual(close(recorded.averagePrecision));
  expect(curves[0].roc.flat()).toEqual(close(recorded.roc));
  expect(curves[0].precisionRecall.flat()).toEqual(close(recorded.precisionRecall));
});

test("a class that the model does not know ranks at chance, and a perfect ranking of few rows is not certain", () => {
  const unseen = score([0, 1, 2], [0.9, 0.1, 0.1, 0.9, 0.5, 0.5], ["a", "b"], ["c"]);
  expect(unseen.curves.map(({ auc }) => auc)).toEqual([1, 1, 0.5]);
  const { auc } = score([0, 1], [0.9, 0.1, 0.1, 0.9], ["a", "b"]).scores;
  expect([auc.value, auc.high]).toEqual([1, 1]);
  expect(auc.low).toBeLessThan(0.5);
});

/** A quarter of the rows are of the second class, whose scores lie one deviation higher; 0.5 is the threshold. */
function simulate(rows, seed) {
  const normal = randomNormal.source(seededRandom(seed, "scores"))();
  const random = seededRandom(seed, "labels");
  const truth = Array.from({ length: rows }, () => Number(random() < 0.25));
  const second = truth.map((label) => 1 / (1 + Math.exp(0.5 - label - normal())));
  return score(
    truth,
    second.flatMap((p) => [1 - p, p]),
    ["a", "b"],
  );
}

test("the intervals hold the true scores about 95 times in 100", () => {
  const recall = 0.691462; // The normal distribution below 0.5; below 1 / √2 it is the AUC.
  const precision = (own) => (own * recall) / (own * recall + (1 - own) * (1 - recall));
  const truths = { auc: 0.76025, macroRecall: recall, macroPrecision: (precision(0.25) + precision(0.75)) / 2 };
  const cards = Array.from({ length: 200 }, (_, seed) => simulate(150, seed).scores);
  for (const [metric, truth] of Object.entries(truths)) {
    const covered = cards.filter((card) => card[metric].low <= truth && truth <= card[metric].high).length;
    expect(covered, metric).toBeGreaterThan(180);
    expect(covered, metric).toBeLessThan(199);
  }
});

test("long curves are thinned, and keep their ends and their area", () => {
  const [{ roc, precisionRecall, auc }] = simulate(5000, 1).curves;
  expect(Math.max(roc.length, precisionRecall.length)).toBeLessThanOrEqual(100);
  expect([...roc[0], ...roc.at(-1)]).toEqual([0, 0, 1, 1]);
  expect(roc.slice(1).reduce((area, [x, y], i) => area + ((x - roc[i][0]) * (y + roc[i][1])) / 2, 0)).toBeCloseTo(
    auc,
    2,
  );
});
