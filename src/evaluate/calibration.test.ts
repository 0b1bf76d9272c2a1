import { expect, test } from "vitest";
import { seededRandom } from "../data/random";
import { calibrateLogits, fitCalibration, fitTemperature, softmaxRows, tallyLogits } from "./calibration";
import { decideClasses } from "./decision-rule";

const LOGITS = Float32Array.of(2, 0, -1, 0.5, 1.5, 0, 0, 0, 3);

// Recorded from SciPy's softmax and log_softmax.
test("softmax divides by the temperature", () => {
  const expected = [0.628532, 0.231224, 0.140244, 0.291756, 0.481024, 0.22722, 0.154281, 0.154281, 0.691438];
  expect([...softmaxRows(LOGITS, 3, 2)]).toEqual(expected.map((p) => expect.closeTo(p, 5)));
});

test("the tally weighs each row's loss by its class", () => {
  const tally = tallyLogits(LOGITS, Int32Array.of(0, 0, 2), Float32Array.of(0.5, 1, 2));
  expect(tally).toEqual({ loss: expect.closeTo(1.006953, 5), correct: 2 });
});

test("huge logits stay finite", () => {
  const logits = Float32Array.of(5000, -5000);
  expect([...softmaxRows(logits, 2)]).toEqual([1, 0]);
  expect(tallyLogits(logits, Int32Array.of(1), Float32Array.of(1, 1))).toEqual({ loss: 10000, correct: 0 });
});

test.each([0.2, 1, 3])("labels drawn at temperature %f give it back", (temperature) => {
  const random = seededRandom(1, "calibration");
  const logits = Float32Array.from({ length: 3 * 8000 }, () => 5 * temperature * random());
  const p = softmaxRows(logits, 3, temperature);
  const labels = Int32Array.from({ length: 8000 }, (_, row) => {
    const draw = random();
    return Number(draw > p[3 * row]) + Number(draw > p[3 * row] + p[3 * row + 1]);
  });
  expect(fitTemperature(logits, labels, 3) / temperature).toBeCloseTo(1, 1);
});

function confidenceAfter(labels: number[]) {
  const logits = Float32Array.from(labels.flatMap(() => [1, -1]));
  return softmaxRows(logits, 2, fitTemperature(logits, Int32Array.from(labels), 2))[0];
}

test("rows without a mistake earn only as much confidence as their number supports", () => {
  expect(confidenceAfter(Array(8).fill(0))).toBeCloseTo(0.9, 1);
  expect(confidenceAfter(Array(8).fill(0))).toBeLessThan(0.91);
  expect(confidenceAfter(Array(998).fill(0))).toBeCloseTo(0.999, 2);
  expect(confidenceAfter(Array(998).fill(0))).toBeLessThan(0.9991);
});

test("two unlucky rows lower the confidence without flattening it", () => {
  expect(confidenceAfter([1, 1])).toBeGreaterThan(0.6);
  expect(confidenceAfter([1, 1])).toBeLessThan(0.8);
});

test("no rows, or logits that say nothing, leave the temperature at 1", () => {
  expect(fitTemperature(new Float32Array(0), new Int32Array(0), 2)).toBe(1);
  expect(fitTemperature(new Float32Array(4), Int32Array.of(0, 1), 2)).toBeCloseTo(1, 3);
});

test("labels drawn with a shifted prior give the shift back, and the decision rule selects the largest logit", () => {
  const random = seededRandom(1, "prior");
  const classWeights = Float32Array.of(1, 3, 9);
  const rowCount = 8000;
  const logits = Float32Array.from({ length: 3 * rowCount }, () => 8 * random());
  const labels = Int32Array.from({ length: rowCount }, (_, row) => {
    const odds = [0, 1, 2].map((c) => Math.exp(logits[3 * row + c] / 2) / classWeights[c] ** 0.8);
    const draw = random() * (odds[0] + odds[1] + odds[2]);
    return Number(draw > odds[0]) + Number(draw > odds[0] + odds[1]);
  });
  const calibration = fitCalibration(logits, labels, classWeights);
  expect(calibration.temperature / 2).toBeCloseTo(1, 1);
  expect(Math.log(calibration.decisionWeights[2] / calibration.decisionWeights[0]) / Math.log(9)).toBeCloseTo(0.8, 1);

  const probabilities = calibrateLogits(logits, 3, calibration);
  const rareMean = probabilities.reduce((sum, p, i) => sum + (i % 3 === 2 ? p : 0), 0) / rowCount;
  expect(rareMean).toBeCloseTo(labels.filter((label) => label === 2).length / rowCount, 2);
  const largestLogits = labels.map((_, row) => {
    const own = logits.subarray(3 * row, 3 * row + 3);
    return own.indexOf(Math.max(...own));
  });
  expect(decideClasses({ ...calibration, probabilities }, 3)).toEqual(largestLogits);
  expect(decideClasses({ probabilities }, 3)).not.toEqual(largestLogits);
});

test("equal class weights give no decision weights", () => {
  expect(fitCalibration(LOGITS, Int32Array.of(0, 0, 2), Float32Array.of(1, 1, 1))).not.toHaveProperty(
    "decisionWeights",
  );
});
