import { claim, claimBlock } from "../cpu/pieces.as";
import { add, at, madd, mul, storeInRow, sub, sumLanes, vectorAt, withinRow, zero } from "../cpu/simd.as";

const ROW_BLOCK = 32;
const COLUMN_BLOCK = 64;

export function normForward(
  scratch: usize,
  y: usize,
  normalised: usize,
  scales: usize,
  x: usize,
  residual: usize,
  weights: usize,
  rows: i32,
  width: i32,
  epsilon: f32,
): void {
  for (let from = claimBlock(rows, ROW_BLOCK); from < rows; from = claimBlock(rows, ROW_BLOCK)) {
    for (let row = from; row < min(from + ROW_BLOCK, rows); row++) {
      const start = row * width;
      let sums = zero();
      for (let c = 0; c < width; c += 4) {
        const value = withinRow(add(vectorAt(x, start + c), vectorAt(residual, start + c)), c, width, zero());
        v128.store(at(scratch, c), value);
        sums = add(sums, value);
      }
      const mean = f32x4.splat(sumLanes(sums) / f32(width));
      let squares = zero();
      for (let c = 0; c < width; c += 4) {
        const centred = withinRow(sub(vectorAt(scratch, c), mean), c, width, zero());
        squares = madd(centred, centred, squares);
      }
      const scale: f32 = 1 / Mathf.sqrt(sumLanes(squares) / f32(width) + epsilon);
      store<f32>(at(scales, row), scale);
      for (let c = 0; c < width; c += 4) {
        const value = mul(sub(vectorAt(scratch, c), mean), f32x4.splat(scale));
        storeInRow(at(normalised, start), c, width, value);
        storeInRow(at(y, start), c, width, madd(value, vectorAt(weights, c), vectorAt(weights, width + c)));
      }
    }
  }
}

function rowGradient(dx: usize, dy: usize, normalised: usize, gain: usize, scale: f32, width: i32): void {
  let sums = zero();
  let alignments = zero();
  for (let c = 0; c < width; c += 4) {
    const d = mul(vectorAt(dy, c), vectorAt(gain, c));
    sums = add(sums, withinRow(d, c, width, zero()));
    alignments = add(alignments, withinRow(mul(d, vectorAt(normalised, c)), c, width, zero()));
  }
  const mean = f32x4.splat(sumLanes(sums) / f32(width));
  const alignment = f32x4.splat(sumLanes(alignments) / f32(width));
  for (let c = 0; c < width; c += 4) {
    const d = sub(mul(vectorAt(dy, c), vectorAt(gain, c)), madd(vectorAt(normalised, c), alignment, mean));
    storeInRow(dx, c, width, mul(d, f32x4.splat(scale)));
  }
}

/** The first pieces are blocks of the weights' columns, summed over all rows; the rest are blocks of dx's rows. */
export function normBackward(
  scratch: usize,
  dx: usize,
  dWeights: usize,
  dy: usize,
  normalised: usize,
  scales: usize,
  weights: usize,
  rows: i32,
  width: i32,
): void {
  const columnBlocks = (width + COLUMN_BLOCK - 1) / COLUMN_BLOCK;
  const pieces = columnBlocks + (rows + ROW_BLOCK - 1) / ROW_BLOCK;
  for (let piece = claim(pieces); piece < pieces; piece = claim(pieces)) {
    if (piece < columnBlocks) {
      const column = piece * COLUMN_BLOCK;
      const count = min(COLUMN_BLOCK, width - column);
      const dBias = at(scratch, COLUMN_BLOCK);
      memory.fill(scratch, 0, COLUMN_BLOCK * 8);
      for (let start = column; start < rows * width; start += width) {
        for (let c = 0; c < count; c += 4) {
          const d = vectorAt(dy, start + c);
          v128.store(at(scratch, c), madd(d, vectorAt(normalised, start + c), vectorAt(scratch, c)));
          v128.store(at(dBias, c), add(d, vectorAt(dBias, c)));
        }
      }
      memory.copy(at(dWeights, column), scratch, usize(count) << 2);
      memory.copy(at(dWeights, width + column), dBias, usize(count) << 2);
    } else {
      const from = (piece - columnBlocks) * ROW_BLOCK;
      for (let row = from; row < min(from + ROW_BLOCK, rows); row++) {
        const start = row * width;
        rowGradient(at(dx, start), at(dy, start), at(normalised, start), weights, load<f32>(at(scales, row)), width);
      }
    }
  }
}
