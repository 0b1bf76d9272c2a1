import { claimBlock } from "../cpu/pieces.as";
import { at, intAt, madd, storeInRow, zero } from "../cpu/simd.as";
import { activate } from "../dense/simd.as";

const ROW_BLOCK = 16;

export function sparseProduct(
  _scratch: usize,
  y: usize,
  offsets: usize,
  columns: usize,
  values: usize,
  table: usize,
  rows: i32,
  width: i32,
  relu: i32,
  key: i32,
  threshold: i32,
): void {
  for (let from = claimBlock(rows, ROW_BLOCK); from < rows; from = claimBlock(rows, ROW_BLOCK)) {
    for (let row = from; row < min(from + ROW_BLOCK, rows); row++) {
      const out = at(y, row * width);
      const end = intAt(offsets, row + 1);
      for (let c = 0; c < width; c += 16) {
        let sum0 = zero();
        let sum1 = sum0;
        let sum2 = sum0;
        let sum3 = sum0;
        for (let entry = intAt(offsets, row); entry < end; entry++) {
          const value = v128.load32_splat(at(values, entry));
          const source = at(table, intAt(columns, entry) * width + c);
          sum0 = madd(value, v128.load(source), sum0);
          sum1 = madd(value, v128.load(source, 16), sum1);
          sum2 = madd(value, v128.load(source, 32), sum2);
          sum3 = madd(value, v128.load(source, 48), sum3);
        }
        storeInRow(out, c, width, sum0);
        storeInRow(out, c + 4, width, sum1);
        storeInRow(out, c + 8, width, sum2);
        storeInRow(out, c + 12, width, sum3);
      }
      activate(y, row * width, width, relu, key, threshold);
    }
  }
}
