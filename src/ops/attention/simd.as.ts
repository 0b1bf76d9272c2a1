// A piece is one head of one text. T is the text's length.
import { exp } from "../cpu/functions.as";
import { claim, requireScratch } from "../cpu/pieces.as";
import { multiply, packedSize, packRight, packRightTransposed, TILE } from "../cpu/product.as";
import {
  add,
  at,
  dropoutFactors,
  intAt,
  madd,
  maxLanes,
  mul,
  prefetchRows,
  roundUp,
  sub,
  sumLanes,
  vectorAt,
  withinRow,
  zero,
} from "../cpu/simd.as";

/** Where the dropout mask starts for the shares that token t of a text gives. reference.ts defines it. */
function maskStart(first: i32, t: i32, head: i32, heads: i32): i32 {
  return ((first + t) * heads + head) * 4096 + first;
}

/** Room at the start of the scratch area for any packed operand of a piece. */
export function operandRoom(length: i32, width: i32): i32 {
  return max(packedSize(length, width), packedSize(width, length));
}

/** out [T, T] = a × bᵀ, for two [T, width] blocks of columns. */
export function compare(
  scratch: usize,
  tile: usize,
  out: usize,
  a: usize,
  aStride: i32,
  b: usize,
  bStride: i32,
  length: i32,
  width: i32,
): void {
  packRightTransposed(scratch, b, bStride, width, length);
  const stride = roundUp(length, 8);
  multiply(out, stride, length, roundUp(length, 4), a, aStride, false, scratch, width, 0, 0, tile);
}

/** out [T, width] = square × b, or the square's transpose × b; added to what `out` holds if `accumulate`. */
export function mix(
  scratch: usize,
  tile: usize,
  out: usize,
  outStride: i32,
  square: usize,
  transposed: bool,
  b: usize,
  bStride: i32,
  length: i32,
  width: i32,
  accumulate: bool,
): void {
  packRight(scratch, b, bStride, length, width);
  const stride = roundUp(length, 8);
  const start = accumulate ? out : 0;
  multiply(out, outStride, length, width, square, stride, transposed, scratch, length, start, outStride, tile);
}

/** Turns a row of unscaled scores into its softmax, and gives the log of the denominator. */
export function softmaxRow(row: usize, length: i32, scale: f32): f32 {
  let highest = f32x4.splat(-Infinity);
  for (let c = 0; c < length; c += 4) highest = f32x4.pmax(highest, withinRow(vectorAt(row, c), c, length, highest));
  const shift = maxLanes(highest) * scale;
  let sums = zero();
  for (let c = 0; c < length; c += 4) {
    const value = exp(madd(vectorAt(row, c), f32x4.splat(scale), f32x4.splat(-shift)));
    v128.store(at(row, c), value);
    sums = add(sums, withinRow(value, c, length, zero()));
  }
  const sum = sumLanes(sums);
  for (let c = 0; c < length; c += 4) v128.store(at(row, c), mul(vectorAt(row, c), f32x4.splat(1 / sum)));
  return shift + Mathf.log(sum);
}

export function attentionForward(
  scratch: usize,
  y: usize,
  logSums: usize,
  x: usize,
  offsets: usize,
  byLength: usize,
  _textOf: usize,
  texts: i32,
  _tokens: i32,
  heads: i32,
  width: i32,
  parts: i32,
  key: i32,
  threshold: i32,
): void {
  const yStride = heads * width;
  const xStride = parts * yStride;
  const partStep = parts === 1 ? 0 : yStride;
  const scale: f32 = 1 / Mathf.sqrt(f32(width));
  const pieces = texts * heads;
  for (let piece = claim(pieces); piece < pieces; piece = claim(pieces)) {
    const head = piece % heads;
    const text = intAt(byLength, piece / heads);
    const first = intAt(offsets, text);
    const length = intAt(offsets, text + 1) - first;
    const stride = roundUp(length, 8);
    const tile = at(scratch, operandRoom(length, width));
    const shares = at(tile, TILE * max(length, width));
    requireScratch(scratch, at(shares, length * stride));
    const q = at(x, first * xStride + head * width);
    if (head === 0) {
      prefetchRows(scratch, q, 0, 1, length * xStride);
      prefetchRows(scratch, at(y, first * yStride), 0, 1, length * yStride);
    }
    compare(scratch, tile, shares, q, xStride, at(q, partStep), xStride, length, width);
    for (let t = 0; t < length; t++) {
      const row = at(shares, t * stride);
      store<f32>(at(logSums, (first + t) * heads + head), softmaxRow(row, length, scale));
      if (!threshold) continue;
      const mask = maskStart(first, t, head, heads);
      for (let c = 0; c < length; c += 4) {
        v128.store(at(row, c), mul(vectorAt(row, c), dropoutFactors(key, threshold, mask + c)));
      }
    }
    const out = at(y, first * yStride + head * width);
    mix(scratch, tile, out, yStride, shares, false, at(q, partStep * 2), xStride, length, width, false);
  }
}

export function dot(a: usize, b: usize, width: i32): f32 {
  let sums = zero();
  for (let c = 0; c < width; c += 4) sums = add(sums, withinRow(mul(vectorAt(a, c), vectorAt(b, c)), c, width, zero()));
  return sumLanes(sums);
}

export function attentionBackward(
  scratch: usize,
  dx: usize,
  dy: usize,
  _y: usize,
  logSums: usize,
  x: usize,
  offsets: usize,
  byLength: usize,
  _textOf: usize,
  texts: i32,
  _tokens: i32,
  heads: i32,
  width: i32,
  parts: i32,
  key: i32,
  threshold: i32,
): void {
  const yStride = heads * width;
  const xStride = parts * yStride;
  const partStep = parts === 1 ? 0 : yStride;
  const scale = f32x4.splat(1 / Mathf.sqrt(f32(width)));
  const pieces = texts * heads;
  for (let piece = claim(pieces); piece < pieces; piece = claim(pieces)) {
    const head = piece % heads;
    const text = intAt(byLength, piece / heads);
    const first = intAt(offsets, text);
    const length = intAt(offsets, text + 1) - first;
    const stride = roundUp(length, 8);
    const tile = at(scratch, operandRoom(length, width));
    const shares = at(tile, TILE * max(length, width));
    const dScores = at(shares, length * stride);
    requireScratch(scratch, at(dScores, length * stride));
    const q = at(x, first * xStride + head * width);
    const dq = at(dx, first * xStride + head * width);
    const dOut = at(dy, first * yStride + head * width);
    if (head === 0) {
      prefetchRows(scratch, q, 0, 1, length * xStride);
      prefetchRows(scratch, dq, 0, 1, length * xStride);
      prefetchRows(scratch, dOut, 0, 1, length * yStride);
    }
    compare(scratch, tile, shares, q, xStride, at(q, partStep), xStride, length, width);
    compare(scratch, tile, dScores, dOut, yStride, at(q, partStep * 2), xStride, length, width);
    for (let t = 0; t < length; t++) {
      const shift = f32x4.splat(-load<f32>(at(logSums, (first + t) * heads + head)));
      const mask = maskStart(first, t, head, heads);
      const row = at(shares, t * stride);
      const dRow = at(dScores, t * stride);
      // Σ P dP equals dOut · y, and needs no read of y from memory. Dividing by Σ P cancels the rounding of `logSums`.
      let sums = zero();
      let totals = zero();
      for (let c = 0; c < length; c += 4) {
        const probability = exp(madd(vectorAt(row, c), scale, shift));
        let weighted = mul(probability, vectorAt(dRow, c));
        if (threshold) weighted = mul(weighted, dropoutFactors(key, threshold, mask + c));
        v128.store(at(row, c), probability);
        v128.store(at(dRow, c), weighted);
        sums = add(sums, withinRow(weighted, c, length, zero()));
        totals = add(totals, withinRow(probability, c, length, zero()));
      }
      const expected = f32x4.splat(sumLanes(sums) / sumLanes(totals));
      for (let c = 0; c < length; c += 4) {
        const probability = vectorAt(row, c);
        v128.store(at(dRow, c), mul(scale, sub(vectorAt(dRow, c), mul(probability, expected))));
        if (threshold) v128.store(at(row, c), mul(probability, dropoutFactors(key, threshold, mask + c)));
      }
    }
    const shared = parts === 1;
    mix(scratch, tile, dq, xStride, dScores, false, at(q, partStep), xStride, length, width, false);
    mix(scratch, tile, at(dq, partStep), xStride, dScores, true, q, xStride, length, width, shared);
    mix(scratch, tile, at(dq, partStep * 2), xStride, shares, true, dOut, yStride, length, width, shared);
  }
}
