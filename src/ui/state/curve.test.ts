import { expect, test } from "vitest";
import { MAX_POINTS, memberCurves } from "./curve";

test("a short curve is drawn as it is", () => {
  const points = [0.9, 0.7, 0.4].map((loss, i) => ({ epoch: i, loss, accuracy: 1 - loss }));
  expect(memberCurves(points)).toEqual([{ training: points, validation: [] }]);
});

test("100,000 steps draw a bounded number of points, with true means, the end and the best validation", () => {
  const points = Array.from({ length: 100_000 }, (_, i) => ({
    epoch: i,
    loss: i,
    accuracy: i % 2,
    ...(i % 10 === 0 && { validationLoss: Math.abs(i - 43_210), validationAccuracy: 0.5 }),
  }));
  const [{ training, validation }] = memberCurves(points);
  expect(training.length).toBeLessThanOrEqual(MAX_POINTS);
  expect(validation.length).toBeLessThanOrEqual(MAX_POINTS);
  training.forEach(({ epoch, loss, accuracy }, i) => {
    const first = i === 0 ? 0 : training[i - 1].epoch + 1;
    expect(loss).toBeCloseTo((first + epoch) / 2, 4);
    expect(accuracy).toBeCloseTo(0.5);
  });
  expect(training.at(-1).epoch).toBe(99_999);
  expect(validation.map(({ epoch }) => epoch)).toEqual(expect.arrayContaining([0, 43_210, 99_990]));
});

test("the members of a blend are never averaged into one line", () => {
  const member = (name, loss) =>
    Array.from({ length: 333 }, (_, epoch) => ({ member: name, epoch, loss, accuracy: 0 }));
  const curves = memberCurves([...member("first", 1), ...member("second", 2)]);
  expect(curves.map(({ member, training }) => [member, ...new Set(training.map(({ loss }) => loss))])).toEqual([
    ["first", 1],
    ["second", 2],
  ]);
});
