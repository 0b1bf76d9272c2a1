import * as tf from "@tensorflow/tfjs-core";
import { ACTIVATION_SLOTS, type Activation, activationArguments, activationGradient } from "../dense/activation";
import { type FusedDevice, fusedDevice, intTensor, kernel, withGradient } from "../kernel";
import { groupBy } from "../ragged";
import { sparseDenseReference } from "./reference";

/** Row r holds the entries from `offsets[r]` up to `offsets[r + 1]`. */
export interface SparseMatrix {
  offsets: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

/** y [rows, width] = activation(sparse × table). */
export const sparseProduct = kernel("sparseProduct", {
  y: "out",
  offsets: "in",
  columns: "in",
  values: "in",
  table: "in",
  rows: "int",
  width: "int",
  ...ACTIVATION_SLOTS,
});

function multiply(device: FusedDevice, x: SparseMatrix, table: tf.Tensor2D, activation: Activation): tf.Tensor2D {
  const [rows, width] = [x.offsets.length - 1, table.shape[1]];
  const y = device.allocate([rows, width]);
  const entries = { offsets: intTensor(x.offsets), columns: intTensor(x.columns), values: tf.tensor1d(x.values) };
  device.launch(sparseProduct, { y, ...entries, table, rows, width, ...activationArguments(activation) });
  return y;
}

function transpose(x: SparseMatrix, columnCount: number): SparseMatrix {
  const rowOf = new Int32Array(x.columns.length);
  for (let row = 0; row + 1 < x.offsets.length; row++) rowOf.fill(row, x.offsets[row], x.offsets[row + 1]);
  const { offsets, members } = groupBy(x.columns, columnCount);
  const columns = new Int32Array(members.length);
  const values = new Float32Array(members.length);
  for (let i = 0; i < members.length; i++) {
    columns[i] = rowOf[members[i]];
    values[i] = x.values[members[i]];
  }
  return { offsets, columns, values };
}

/** Sparse [R, I] × weights [I, O], then activation and dropout. For a bias, give every row a constant column. */
export function sparseDense(x: SparseMatrix, weights: tf.Tensor2D, activation: Activation = {}): tf.Tensor2D {
  const device = fusedDevice();
  if (!device) return sparseDenseReference(x, weights, activation);
  return withGradient([weights], () => {
    const y = multiply(device, x, weights, activation);
    return {
      value: y,
      saved: [y],
      backward: (dy, [y]) => [
        multiply(device, transpose(x, weights.shape[0]), activationGradient(device, dy, y, activation), {}),
      ],
    };
  });
}
