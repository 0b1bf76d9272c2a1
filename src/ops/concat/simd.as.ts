import { claimBlock } from "../cpu/pieces.as";
import { at, storeInRow, vectorAt } from "../cpu/simd.as";

const ROW_BLOCK = 64;

export function copyColumns(
  _scratch: usize,
  to: usize,
  source: usize,
  rows: i32,
  width: i32,
  toStride: i32,
  toStart: i32,
  sourceStride: i32,
  sourceStart: i32,
): void {
  for (let first = claimBlock(rows, ROW_BLOCK); first < rows; first = claimBlock(rows, ROW_BLOCK)) {
    for (let row = first; row < min(first + ROW_BLOCK, rows); row++) {
      for (let c = 0; c < width; c += 4) {
        storeInRow(at(to, row * toStride + toStart), c, width, vectorAt(source, row * sourceStride + sourceStart + c));
      }
    }
  }
}
