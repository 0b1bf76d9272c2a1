import { dropoutSource } from "../dropout";
import { describeOp, randomValues } from "../testing/parity";
import { sparseDense } from "./index";

function sparseCase(rows, inputs, outputs, activation) {
  const offsets = [0];
  for (const row of rows) offsets.push(offsets.at(-1) + row.length);
  const columns = Int32Array.from(rows.flat());
  const x = { offsets: Int32Array.from(offsets), columns, values: randomValues(columns.length, "entries") };
  return { shapes: [[inputs, outputs]], prepare: () => (weights) => sparseDense(x, weights, activation) };
}

const manyRows = Array.from({ length: 37 }, (_, row) => [row % 5, 5 + (row % 17), 40]);

describeOp("sparseDense", {
  "an empty row and an unused column": sparseCase([[0, 3], [], [3], [4, 1, 0]], 6, 13, {}),
  "a batch of one": sparseCase([[2]], 3, 1, {}),
  "ReLU and dropout": sparseCase(manyRows, 41, 70, { relu: true, dropout: dropoutSource(3, 1)(0.3) }),
});
