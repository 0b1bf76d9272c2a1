import { describe, expect, test } from "vitest";
import { evaluate } from "./evaluation";

const digits = (text) => Int32Array.from(text, Number);
const near = (values) => values.map((value) => expect.closeTo(value, 5));

function evaluateDigits(truth, predicted, classes = ["a", "b", "c"], unseenClasses = []) {
  const probabilities = Float32Array.from(
    [...digits(predicted)].flatMap((p) => classes.map((_, c) => (c === p ? 1 : 0))),
  );
  return evaluate(digits(truth), probabilities, classes, { unseenClasses, majorityClass: 1, seed: 1 });
}

// Recorded from scikit-learn 1.9: confusion_matrix, accuracy_score, f1_score and precision_recall_fscore_support.
// Macro averages use labels=np.unique(y_true).
describe.each([
  {
    name: "mistakes of every kind",
    truth: "000000111122",
    predicted: "001012110201",
    confusion: "321 121 110",
    scores: [0.416667, 0.329966],
    majority: [0.333333, 0.166667],
    perClass: { precision: [0.6, 0.4, 0], recall: [0.5, 0.5, 0], f1: [0.545455, 0.444444, 0], support: [6, 4, 2] },
  },
  {
    name: "a class that is never predicted",
    truth: "0000111222",
    predicted: "0001110101",
    confusion: "310 120 120",
    scores: [0.5, 0.388889],
    majority: [0.3, 0.153846],
    perClass: { precision: [0.6, 0.4, 0], recall: [0.75, 0.666667, 0], f1: [0.666667, 0.5, 0], support: [4, 3, 3] },
  },
  {
    name: "a class that is predicted but absent from the test rows",
    truth: "00001111",
    predicted: "00121112",
    confusion: "211 031 000",
    scores: [0.625, 0.708333],
    majority: [0.5, 0.333333],
    perClass: { precision: [1, 0.75, 0], recall: [0.5, 0.75, 0], f1: [0.666667, 0.75, 0], support: [4, 4, 0] },
  },
  {
    name: "a class that is neither predicted nor present",
    truth: "000111",
    predicted: "001110",
    confusion: "210 120 000",
    scores: [0.666667, 0.666667],
    majority: [0.5, 0.333333],
    perClass: { f1: [0.666667, 0.666667, 0], support: [3, 3, 0] },
  },
])("$name", ({ truth, predicted, confusion, scores, majority, perClass }) => {
  test("scores as in scikit-learn", () => {
    const result = evaluateDigits(truth, predicted);
    expect(result.confusion.map((row) => row.join("")).join(" ")).toBe(confusion);
    expect([result.accuracy.value, result.macroF1.value]).toEqual(near(scores));
    expect([result.majority.accuracy, result.majority.macroF1]).toEqual(near(majority));
    for (const [key, values] of Object.entries(perClass)) {
      expect(result.perClass.map((row) => row[key])).toEqual(near(values));
    }
  });
});

test("rows of a class that training never saw count as mistakes", () => {
  const result = evaluateDigits("00011122", "00111101", ["__proto__", "10"], ["new"]);
  expect(result.classes).toEqual(["__proto__", "10", "new"]);
  expect(result.majority.label).toBe("10");
  expect(result.confusion[2]).toEqual([1, 1, 0]);
  expect([result.accuracy.value, result.macroF1.value]).toEqual(near([0.625, 0.472222]));
});

test("no rows give scores that claim nothing", () => {
  const { accuracy, macroF1 } = evaluateDigits("", "");
  expect([accuracy, macroF1]).toEqual([0, 1].map(() => ({ value: 0, low: 0, high: 1 })));
});
