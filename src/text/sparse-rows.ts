/** A sparse matrix by rows: row r holds the entries from `offsets[r]` up to `offsets[r + 1]`. */
export interface SparseRows {
  offsets: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}
