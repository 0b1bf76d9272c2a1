// The one matrix product, C = A × B, under every dense layer, scan and attention head.
// B is packed once into panels of 8 columns, [panel][depth][8]. A is packed a tile of 4 rows at a time, [depth][4].
// The inner loop then reads both in order and keeps a 4 × 8 block of C in registers.
import { add, at, madd, roundUp, storeInRow, zero } from "./simd.as";

export const TILE = 4;
export const PANEL = 8;

/** How many floats B takes once packed. */
export function packedSize(depth: i32, columns: i32): i32 {
  return roundUp(depth * roundUp(columns, PANEL), 16);
}

/** Writes element k of four rows to `to + k × toStride`. With fewer than four, the first stands in for the rest. */
function interleave(to: usize, toStride: i32, from: usize, stride: i32, rows: i32, depth: i32): void {
  const row1 = at(from, rows > 1 ? stride : 0);
  const row2 = at(from, rows > 2 ? stride * 2 : 0);
  const row3 = at(from, rows > 3 ? stride * 3 : 0);
  const step = usize(toStride) << 2;
  const whole = usize(depth & ~3) << 2;
  let k: usize = 0;
  for (; k < whole; k += 16) {
    const a = v128.load(from + k);
    const b = v128.load(row1 + k);
    const c = v128.load(row2 + k);
    const d = v128.load(row3 + k);
    const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
    const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
    const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
    const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
    v128.store(to, v128.shuffle<f64>(lowAB, lowCD, 0, 2));
    v128.store(to + step, v128.shuffle<f64>(lowAB, lowCD, 1, 3));
    v128.store(to + step * 2, v128.shuffle<f64>(highAB, highCD, 0, 2));
    v128.store(to + step * 3, v128.shuffle<f64>(highAB, highCD, 1, 3));
    to += step * 4;
  }
  for (; k < usize(depth) << 2; k += 4) {
    v128.store(to, f32x4(load<f32>(from + k), load<f32>(row1 + k), load<f32>(row2 + k), load<f32>(row3 + k)));
    to += step;
  }
}

/** Packs row `k` of B. */
export function packRightRow(to: usize, k: i32, from: usize, depth: i32, columns: i32): void {
  let target = at(to, k * PANEL);
  for (const end = at(from, columns); from < end; from += 32) {
    v128.store(target, v128.load(from));
    v128.store(target, v128.load(from, 16), 16);
    target = at(target, depth * PANEL);
  }
}

/** Packs B from [depth, columns]. */
export function packRight(to: usize, from: usize, stride: i32, depth: i32, columns: i32): void {
  for (let k = 0; k < depth; k++) packRightRow(to, k, at(from, k * stride), depth, columns);
}

/** Packs B from [columns, depth]. */
export function packRightTransposed(to: usize, from: usize, stride: i32, depth: i32, columns: i32): void {
  for (let c = 0; c < roundUp(columns, PANEL); c += 4) {
    const half = at(to, (c & ~7) * depth + (c & 4));
    interleave(half, PANEL, at(from, c < columns ? c * stride : 0), stride, columns - c, depth);
  }
}

/** Packs a tile of A from [rows, depth]. */
export function packLeft(to: usize, from: usize, stride: i32, rows: i32, depth: i32): void {
  interleave(to, TILE, from, stride, rows, depth);
}

/** Packs a tile of A from [depth, rows]. */
export function packLeftTransposed(to: usize, from: usize, stride: i32, depth: i32): void {
  for (const end = at(to, depth * TILE); to < end; to += 16) {
    v128.store(to, v128.load(from));
    from = at(from, stride);
  }
}

/**
 * Up to four rows of C = start + A × B.
 * `start` is 0 for none, a bias with `startStride` 0, or C itself. Rows past `rows` alias row 0, which is written last.
 */
export function multiplyTile(
  out: usize,
  outStride: i32,
  rows: i32,
  columns: i32,
  left: usize,
  right: usize,
  depth: i32,
  start: usize,
  startStride: i32,
): void {
  const row1 = rows > 1 ? 1 : 0;
  const row2 = rows > 2 ? 2 : 0;
  const row3 = rows > 3 ? 3 : 0;
  const leftEnd = at(left, depth * TILE);
  const start1 = at(start, row1 * startStride);
  const start2 = at(start, row2 * startStride);
  const start3 = at(start, row3 * startStride);
  const out1 = at(out, row1 * outStride);
  const out2 = at(out, row2 * outStride);
  const out3 = at(out, row3 * outStride);
  let c = 0;
  for (; c + 4 < columns; c += PANEL) {
    let c00 = zero();
    let c01 = c00;
    let c10 = c00;
    let c11 = c00;
    let c20 = c00;
    let c21 = c00;
    let c30 = c00;
    let c31 = c00;
    if (start) {
      c00 = v128.load(at(start, c));
      c01 = v128.load(at(start, c), 16);
      c10 = v128.load(at(start1, c));
      c11 = v128.load(at(start1, c), 16);
      c20 = v128.load(at(start2, c));
      c21 = v128.load(at(start2, c), 16);
      c30 = v128.load(at(start3, c));
      c31 = v128.load(at(start3, c), 16);
    }
    for (let a = left; a < leftEnd; a += 16) {
      const b0 = v128.load(right);
      const b1 = v128.load(right, 16);
      const a0 = v128.load32_splat(a);
      c00 = madd(a0, b0, c00);
      c01 = madd(a0, b1, c01);
      const a1 = v128.load32_splat(a, 4);
      c10 = madd(a1, b0, c10);
      c11 = madd(a1, b1, c11);
      const a2 = v128.load32_splat(a, 8);
      c20 = madd(a2, b0, c20);
      c21 = madd(a2, b1, c21);
      const a3 = v128.load32_splat(a, 12);
      c30 = madd(a3, b0, c30);
      c31 = madd(a3, b1, c31);
      right += 32;
    }
    if (c + PANEL > columns) {
      storePanelRow(out3, c, columns, c30, c31);
      storePanelRow(out2, c, columns, c20, c21);
      storePanelRow(out1, c, columns, c10, c11);
      storePanelRow(out, c, columns, c00, c01);
      return;
    }
    v128.store(at(out3, c), c30);
    v128.store(at(out3, c), c31, 16);
    v128.store(at(out2, c), c20);
    v128.store(at(out2, c), c21, 16);
    v128.store(at(out1, c), c10);
    v128.store(at(out1, c), c11, 16);
    v128.store(at(out, c), c00);
    v128.store(at(out, c), c01, 16);
  }
  if (c >= columns) return;

  // At most four columns remain. Even and odd k have separate accumulators, which hides the multiply-add's latency.
  let even0 = start ? v128.load(at(start, c)) : zero();
  let even1 = start ? v128.load(at(start1, c)) : zero();
  let even2 = start ? v128.load(at(start2, c)) : zero();
  let even3 = start ? v128.load(at(start3, c)) : zero();
  let odd0 = zero();
  let odd1 = odd0;
  let odd2 = odd0;
  let odd3 = odd0;
  for (; left < leftEnd; left += 32, right += 64) {
    let b = v128.load(right);
    even0 = madd(v128.load32_splat(left), b, even0);
    even1 = madd(v128.load32_splat(left, 4), b, even1);
    even2 = madd(v128.load32_splat(left, 8), b, even2);
    even3 = madd(v128.load32_splat(left, 12), b, even3);
    if (left + 16 === leftEnd) break;
    b = v128.load(right, 32);
    odd0 = madd(v128.load32_splat(left, 16), b, odd0);
    odd1 = madd(v128.load32_splat(left, 20), b, odd1);
    odd2 = madd(v128.load32_splat(left, 24), b, odd2);
    odd3 = madd(v128.load32_splat(left, 28), b, odd3);
  }
  storeInRow(out3, c, columns, add(even3, odd3));
  storeInRow(out2, c, columns, add(even2, odd2));
  storeInRow(out1, c, columns, add(even1, odd1));
  storeInRow(out, c, columns, add(even0, odd0));
}

/** All rows of C = start + A × packed B, where A is [rows, depth], or [depth, rows] if `transposed`. */
export function multiply(
  out: usize,
  outStride: i32,
  rows: i32,
  columns: i32,
  a: usize,
  aStride: i32,
  transposed: bool,
  right: usize,
  depth: i32,
  start: usize,
  startStride: i32,
  tile: usize,
): void {
  for (let r = 0; r < rows; r += TILE) {
    if (transposed) packLeftTransposed(tile, at(a, r), aStride, depth);
    else packLeft(tile, at(a, r * aStride), aStride, rows - r, depth);
    const rowStart = start ? at(start, r * startStride) : 0;
    multiplyTile(at(out, r * outStride), outStride, rows - r, columns, tile, right, depth, rowStart, startStride);
  }
}

/** Stores a row of a last panel of five to seven columns. */
function storePanelRow(row: usize, column: i32, width: i32, low: v128, high: v128): void {
  v128.store(at(row, column), low);
  storeInRow(row, column + 4, width, high);
}
