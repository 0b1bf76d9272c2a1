// A piece is one text of T tokens, X [T, width]. With P = softmax(scale × X Xᵀ) and m the mean of P's rows, y = m X.
import { compare, dot, mix, operandRoom, softmaxRow } from "../attention/simd.as";
import { claim, requireScratch } from "../cpu/pieces.as";
import { TILE } from "../cpu/product.as";
import { at, intAt, madd, mul, roundUp, storeInRow, sub, vectorAt, zero } from "../cpu/simd.as";

/** The scratch area holds a packed operand, a tile, and then T + 2 rows of `roundUp(length, 8)` floats. */
function getScratchRows(scratch: usize, length: i32, width: i32): usize {
  const rows = at(scratch, operandRoom(length, width) + TILE * max(length, width));
  requireScratch(scratch, at(rows, (length + 2) * roundUp(length, 8)));
  return rows;
}

/** Writes P to the first T scratch rows, and m to the next. */
function computeProbabilities(scratch: usize, probabilities: usize, x: usize, length: i32, width: i32): void {
  const stride = roundUp(length, 8);
  const mean = at(probabilities, length * stride);
  const reciprocal = f32x4.splat(1 / f32(length));
  compare(scratch, at(scratch, operandRoom(length, width)), probabilities, x, width, x, width, length, width);
  memory.fill(mean, 0, at(0, stride));
  for (let t = 0; t < length; t++) {
    const row = at(probabilities, t * stride);
    softmaxRow(row, length, 1 / Mathf.sqrt(f32(width)));
    for (let c = 0; c < length; c += 4) v128.store(at(mean, c), madd(vectorAt(row, c), reciprocal, vectorAt(mean, c)));
  }
}

export function pooledAttentionForward(
  scratch: usize,
  y: usize,
  x: usize,
  offsets: usize,
  texts: i32,
  width: i32,
): void {
  for (let text = claim(texts); text < texts; text = claim(texts)) {
    const length = intAt(offsets, text + 1) - intAt(offsets, text);
    const tokens = at(x, intAt(offsets, text) * width);
    const probabilities = getScratchRows(scratch, length, width);
    const mean = at(probabilities, length * roundUp(length, 8));
    computeProbabilities(scratch, probabilities, tokens, length, width);
    for (let c = 0; c < width; c += 4) {
      let sum = zero();
      for (let t = 0; t < length; t++) sum = madd(v128.load32_splat(at(mean, t)), vectorAt(tokens, t * width + c), sum);
      storeInRow(at(y, text * width), c, width, sum);
    }
  }
}

/** matrix += matrixᵀ, in place. */
function addTranspose(matrix: usize, stride: i32, size: i32): void {
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      const lower = at(matrix, row * stride + column);
      const upper = at(matrix, column * stride + row);
      const sum = load<f32>(lower) + load<f32>(upper);
      store<f32>(lower, sum);
      store<f32>(upper, sum);
    }
  }
}

/** Every row of P has the same gradient, X dy / T. With dS the scores' gradient, dX = mᵀ dy + (dS + dSᵀ) X. */
export function pooledAttentionBackward(
  scratch: usize,
  dx: usize,
  dy: usize,
  x: usize,
  offsets: usize,
  texts: i32,
  width: i32,
): void {
  for (let text = claim(texts); text < texts; text = claim(texts)) {
    const length = intAt(offsets, text + 1) - intAt(offsets, text);
    const stride = roundUp(length, 8);
    const tokens = at(x, intAt(offsets, text) * width);
    const dTokens = at(dx, intAt(offsets, text) * width);
    const dOut = at(dy, text * width);
    const matrix = getScratchRows(scratch, length, width);
    const mean = at(matrix, length * stride);
    const dRow = at(mean, stride);
    computeProbabilities(scratch, matrix, tokens, length, width);
    const scale: f32 = 1 / (f32(length) * Mathf.sqrt(f32(width)));
    for (let t = 0; t < length; t++) {
      store<f32>(at(dRow, t), scale * dot(dOut, at(tokens, t * width), width));
      const weight = v128.load32_splat(at(mean, t));
      for (let c = 0; c < width; c += 4) storeInRow(at(dTokens, t * width), c, width, mul(weight, vectorAt(dOut, c)));
    }
    for (let t = 0; t < length; t++) {
      const row = at(matrix, t * stride);
      const expected = f32x4.splat(dot(row, dRow, length));
      for (let c = 0; c < length; c += 4)
        v128.store(at(row, c), mul(vectorAt(row, c), sub(vectorAt(dRow, c), expected)));
    }
    addTranspose(matrix, stride, length);
    const tile = at(scratch, operandRoom(length, width));
    mix(scratch, tile, dTokens, width, matrix, false, tokens, width, length, width, true);
  }
}
