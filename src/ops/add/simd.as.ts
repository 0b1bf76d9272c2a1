import { claimBlock } from "../cpu/pieces.as";
import { add, storeInRow, vectorAt } from "../cpu/simd.as";

const BLOCK = 4096;

export function addForward(_scratch: usize, y: usize, a: usize, b: usize, size: i32): void {
  for (let from = claimBlock(size, BLOCK); from < size; from = claimBlock(size, BLOCK)) {
    for (let i = from; i < min(from + BLOCK, size); i += 4) storeInRow(y, i, size, add(vectorAt(a, i), vectorAt(b, i)));
  }
}
