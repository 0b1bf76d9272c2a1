import { claimBlock } from "../cpu/pieces.as";
import { at, intAt, storeInRow, vectorAt, zero } from "../cpu/simd.as";

const RUN_BLOCK = 16;

export function maxForward(_scratch: usize, y: usize, x: usize, offsets: usize, runs: i32, width: i32): void {
  for (let first = claimBlock(runs, RUN_BLOCK); first < runs; first = claimBlock(runs, RUN_BLOCK)) {
    for (let run = first; run < min(first + RUN_BLOCK, runs); run++) {
      const start = intAt(offsets, run);
      const end = intAt(offsets, run + 1);
      for (let c = 0; c < width; c += 4) {
        let highest = start < end ? vectorAt(x, start * width + c) : zero();
        for (let row = start + 1; row < end; row++) highest = f32x4.pmax(highest, vectorAt(x, row * width + c));
        storeInRow(at(y, run * width), c, width, highest);
      }
    }
  }
}

export function maxBackward(
  _scratch: usize,
  dx: usize,
  dy: usize,
  y: usize,
  x: usize,
  offsets: usize,
  runs: i32,
  width: i32,
): void {
  for (let first = claimBlock(runs, RUN_BLOCK); first < runs; first = claimBlock(runs, RUN_BLOCK)) {
    for (let run = first; run < min(first + RUN_BLOCK, runs); run++) {
      const end = intAt(offsets, run + 1);
      for (let c = 0; c < width; c += 4) {
        const highest = vectorAt(y, run * width + c);
        let unclaimed = vectorAt(dy, run * width + c);
        for (let row = intAt(offsets, run); row < end; row++) {
          const isHighest = f32x4.eq(vectorAt(x, row * width + c), highest);
          storeInRow(at(dx, row * width), c, width, v128.and(unclaimed, isHighest));
          unclaimed = v128.andnot(unclaimed, isHighest);
        }
      }
    }
  }
}
