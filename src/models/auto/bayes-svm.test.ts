import { expect, test } from "vitest";
import { Svm } from "../linear/svm";
import { createBayesSvm } from "./bayes-svm";

function rowOf(columns, values) {
  const squaredLength = values.reduce((sum, value) => sum + value ** 2, 0);
  return { start: 0, end: columns.length, columns, values, squaredLength };
}

test("it is the plain SVM on features scaled by the log-count ratios of the chosen rows", async () => {
  const columns = [[0, 1], [0], [1, 2], [2]];
  const rowsScaledBy = (scales) =>
    columns.map((own) =>
      rowOf(
        own,
        own.map((column) => 0.7 * scales[column]),
      ),
    );
  // Of the first three rows, with one added: class 1 counts 3, 2 and 1 of 6, and class 0 counts 1, 2 and 2 of 5.
  const ratios = [3 / 6 / (1 / 5), 2 / 6 / (2 / 5), 1 / 6 / (2 / 5)].map(Math.log);
  const [plain, scaled] = [rowsScaledBy([1, 1, 1]), rowsScaledBy(ratios)];
  const problem = { features: 3, labels: Int32Array.of(1, 1, 0, 1), classWeights: Float32Array.of(2, 0.5), cost: 1 };
  const bayes = await createBayesSvm(problem, { get: (row) => plain[row] }, Int32Array.of(0, 1, 2), async () => {});
  const svm = new Svm(problem);
  for (const row of [0, 1, 2, 2, 0, 1]) {
    bayes.step(row, plain[row], new Float32Array(2));
    svm.step(row, scaled[row], new Float32Array(2));
  }
  for (const row of [0, 1, 2, 3]) {
    expect(bayes.planes.measure(plain[row])[0]).toBeCloseTo(svm.planes.measure(scaled[row])[0], 5);
  }
});
