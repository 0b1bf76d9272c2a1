import { expect, test } from "vitest";
import { lossCaption, overfittingFrom } from "./captions";

function curves(trainingLosses, validationLosses) {
  const training = trainingLosses.map((loss, i) => ({ epoch: i + 1, loss, accuracy: 0.5 }));
  return { training, validation: training.map((point, i) => ({ ...point, validationLoss: validationLosses[i] })) };
}

test("overfitting starts at the lowest validation loss, once that rises while the training loss falls", () => {
  const overfit = curves([0.7, 0.5, 0.3, 0.1], [0.7, 0.5, 0.55, 0.7]);
  expect(overfittingFrom(overfit)).toBe(2);
  expect(lossCaption(overfit, 2)).toContain("After epoch 2 it is overfitting");
});

test.each([
  ["still falls", curves([0.7, 0.5, 0.3], [0.7, 0.6, 0.5])],
  ["only wobbles", curves([0.7, 0.5, 0.3], [0.7, 0.5, 0.51])],
  ["rises together with the training loss", curves([0.7, 0.5, 0.9], [0.7, 0.5, 0.9])],
])("a validation loss that %s is not called overfitting", (_, healthy) => {
  expect(overfittingFrom(healthy)).toBeNull();
  expect(lossCaption(healthy, 2)).not.toContain("overfitting");
});
