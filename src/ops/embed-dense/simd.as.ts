// A dense layer on embeddings under spatial dropout, with dropout scale s, embedding e and projection p = e W + b:
//   y = s p − s Σ e[k] W[k] + (1 − s) b, summed over the text's dropped channels k.
// p is computed once for each distinct token, so only the dropped channels cost a product for each token.
// The bias is row `inputs` of W, and is treated as one more dropped channel with coefficient 1 − s.
import { claim, requireScratch } from "../cpu/pieces.as";
import {
  multiplyTile,
  packedSize,
  packLeft,
  packLeftTransposed,
  packRight,
  packRightRow,
  TILE,
} from "../cpu/product.as";
import {
  add,
  at,
  fillDropoutRow,
  getDropoutScale,
  intAt,
  madd,
  mul,
  prefetchRows,
  roundUp,
  sumLanes,
  vectorAt,
  zero,
} from "../cpu/simd.as";
import { getGradientBlockWidth, mergePartialSums } from "../dense/simd.as";
import { sumRowsById } from "../embed/simd.as";

/** Wide, so that y is written in long sequential runs, which the hardware prefetcher follows. */
const COLUMN_BLOCK = 776;

/** Scratch floats that `listDroppedChannels` needs at `channels`. */
function getChannelCapacity(inputs: i32): i32 {
  return roundUp(inputs + 1, 16);
}

/** Writes the indices of the text's dropped channels and then `inputs`, the bias row. Returns the count of the former. */
function listDroppedChannels(channels: usize, text: i32, inputs: i32, key: i32, threshold: i32): i32 {
  fillDropoutRow(channels, inputs, key, threshold, text * inputs);
  let count = 0;
  for (let channel = 0; channel < inputs; channel++) {
    const isDropped = intAt(channels, channel) === 0;
    store<i32>(at(channels, count), channel);
    count += i32(isDropped);
  }
  store<i32>(at(channels, count), inputs);
  return count;
}

export function embedDenseForward(
  scratch: usize,
  y: usize,
  coefficients: usize,
  projected: usize,
  table: usize,
  weights: usize,
  ids: usize,
  offsets: usize,
  texts: i32,
  inputs: i32,
  outputs: i32,
  key: i32,
  threshold: i32,
): void {
  const scale = getDropoutScale(threshold);
  const scales = f32x4.splat(scale);
  const channels = scratch;
  const start = at(channels, getChannelCapacity(inputs));
  const tile = at(start, TILE * COLUMN_BLOCK);
  const packed = at(tile, TILE * getChannelCapacity(inputs));
  requireScratch(scratch, at(packed, packedSize(inputs + 1, COLUMN_BLOCK)));
  for (let text = claim(texts); text < texts; text = claim(texts)) {
    const first = intAt(offsets, text);
    const end = intAt(offsets, text + 1);
    const droppedCount = listDroppedChannels(channels, text, inputs, key, threshold);
    const depth = droppedCount + 1;
    for (let token = first; token < end; token++) {
      const embedding = at(table, intAt(ids, token) * inputs);
      const row = at(coefficients, token * (inputs + 1));
      for (let k = 0; k < droppedCount; k++) {
        store<f32>(at(row, k), -scale * load<f32>(at(embedding, intAt(channels, k))));
      }
      store<f32>(at(row, droppedCount), 1 - scale);
    }
    for (let column = 0; column < outputs; column += COLUMN_BLOCK) {
      const width = min(COLUMN_BLOCK, outputs - column);
      for (let k = 0; k < depth; k++) {
        packRightRow(packed, k, at(weights, intAt(channels, k) * outputs + column), depth, width);
      }
      for (let token = first; token < end; token += TILE) {
        const rows = min(TILE, end - token);
        for (let r = 0; r < rows; r++) {
          const source = at(projected, intAt(ids, token + r) * outputs + column);
          const target = at(start, r * COLUMN_BLOCK);
          for (let c = 0; c < width; c += 4) v128.store(at(target, c), mul(vectorAt(source, c), scales));
        }
        const out = at(y, token * outputs + column);
        packLeft(tile, at(coefficients, token * (inputs + 1)), inputs + 1, rows, depth);
        multiplyTile(out, outputs, rows, width, tile, packed, depth, start, COLUMN_BLOCK);
      }
    }
  }
}

/** Stores `factor` × the dot product of `a` and `b`, given the `sums` over their whole vectors. */
function storeDotProduct(out: usize, sums: v128, a: usize, b: usize, width: i32, factor: f32): void {
  let sum = sumLanes(sums);
  for (let c = width & ~3; c < width; c++) sum += load<f32>(at(a, c)) * load<f32>(at(b, c));
  store<f32>(out, sum * factor);
}

/**
 * dx[r][channel] = factor × dy[r] · weights[channel], for up to four rows and two channels. Both operands are
 * contiguous along the sum, so neither is packed. Rows past `rows` alias the last valid row.
 */
function multiplyRowsByChannels(
  dx: usize,
  dy: usize,
  weights: usize,
  rows: i32,
  channel0: i32,
  channel1: i32,
  inputs: i32,
  outputs: i32,
  factor: f32,
): void {
  const dy1 = at(dy, min(1, rows - 1) * outputs);
  const dy2 = at(dy, min(2, rows - 1) * outputs);
  const dy3 = at(dy, min(3, rows - 1) * outputs);
  const weights0 = at(weights, channel0 * outputs);
  const weights1 = at(weights, channel1 * outputs);
  let sums00 = zero();
  let sums01 = sums00;
  let sums10 = sums00;
  let sums11 = sums00;
  let sums20 = sums00;
  let sums21 = sums00;
  let sums30 = sums00;
  let sums31 = sums00;
  for (let offset: usize = 0, end = at(0, outputs & ~3); offset < end; offset += 16) {
    const w0 = v128.load(weights0 + offset);
    const w1 = v128.load(weights1 + offset);
    const d0 = v128.load(dy + offset);
    sums00 = madd(d0, w0, sums00);
    sums01 = madd(d0, w1, sums01);
    const d1 = v128.load(dy1 + offset);
    sums10 = madd(d1, w0, sums10);
    sums11 = madd(d1, w1, sums11);
    const d2 = v128.load(dy2 + offset);
    sums20 = madd(d2, w0, sums20);
    sums21 = madd(d2, w1, sums21);
    const d3 = v128.load(dy3 + offset);
    sums30 = madd(d3, w0, sums30);
    sums31 = madd(d3, w1, sums31);
  }
  const dx1 = at(dx, min(1, rows - 1) * inputs);
  const dx2 = at(dx, min(2, rows - 1) * inputs);
  const dx3 = at(dx, min(3, rows - 1) * inputs);
  storeDotProduct(at(dx, channel0), sums00, dy, weights0, outputs, factor);
  storeDotProduct(at(dx, channel1), sums01, dy, weights1, outputs, factor);
  storeDotProduct(at(dx1, channel0), sums10, dy1, weights0, outputs, factor);
  storeDotProduct(at(dx1, channel1), sums11, dy1, weights1, outputs, factor);
  storeDotProduct(at(dx2, channel0), sums20, dy2, weights0, outputs, factor);
  storeDotProduct(at(dx2, channel1), sums21, dy2, weights1, outputs, factor);
  storeDotProduct(at(dx3, channel0), sums30, dy3, weights0, outputs, factor);
  storeDotProduct(at(dx3, channel1), sums31, dy3, weights1, outputs, factor);
}

export function embedDenseInputGradient(
  scratch: usize,
  dx: usize,
  dy: usize,
  weights: usize,
  offsets: usize,
  texts: i32,
  inputs: i32,
  outputs: i32,
  key: i32,
  threshold: i32,
): void {
  const factor = -getDropoutScale(threshold);
  for (let text = claim(texts); text < texts; text = claim(texts)) {
    const first = intAt(offsets, text);
    const end = intAt(offsets, text + 1);
    const droppedCount = listDroppedChannels(scratch, text, inputs, key, threshold);
    memory.fill(at(dx, first * inputs), 0, at(0, (end - first) * inputs));
    for (let token = first; token < end; token += TILE) {
      const dxTile = at(dx, token * inputs);
      const dyTile = at(dy, token * outputs);
      for (let k = 0; k < droppedCount; k += 2) {
        const next = intAt(scratch, min(k + 1, droppedCount - 1));
        multiplyRowsByChannels(dxTile, dyTile, weights, end - token, intAt(scratch, k), next, inputs, outputs, factor);
      }
    }
  }
}

export function embedDenseWeightGradient(
  scratch: usize,
  dWeights: usize,
  coefficients: usize,
  dy: usize,
  offsets: usize,
  texts: i32,
  inputs: i32,
  outputs: i32,
  key: i32,
  threshold: i32,
): void {
  const blockWidth = getGradientBlockWidth(outputs);
  const blocks = (outputs + blockWidth - 1) / blockWidth;
  const channels = scratch;
  const products = at(channels, getChannelCapacity(inputs));
  const sums = at(products, TILE * blockWidth);
  const packed = at(sums, roundUp((inputs + 1) * blockWidth, 16));
  // As in denseWeightGradient, a piece is one block of columns over one half of the batch.
  for (let piece = claim(2 * blocks); piece < 2 * blocks; piece = claim(2 * blocks)) {
    const block = piece % blocks;
    const column = block * blockWidth;
    const width = min(blockWidth, outputs - column);
    memory.fill(sums, 0, packed - sums);
    const endText = piece < blocks ? texts / 2 : texts;
    for (let text = piece < blocks ? 0 : texts / 2; text < endText; text++) {
      const first = intAt(offsets, text);
      const length = intAt(offsets, text + 1) - first;
      const channelCount = listDroppedChannels(channels, text, inputs, key, threshold) + 1;
      const tile = at(packed, packedSize(length, width));
      requireScratch(scratch, at(tile, TILE * length));
      prefetchRows(products, at(dy, first * outputs + column), outputs, length, width);
      packRight(packed, at(dy, first * outputs + column), outputs, length, width);
      for (let k = 0; k < channelCount; k += TILE) {
        const rows = min(TILE, channelCount - k);
        packLeftTransposed(tile, at(coefficients, first * (inputs + 1) + k), inputs + 1, length);
        multiplyTile(products, blockWidth, rows, width, tile, packed, length, 0, 0);
        for (let r = 0; r < rows; r++) {
          const source = at(products, r * blockWidth);
          const target = at(sums, intAt(channels, k + r) * blockWidth);
          for (let c = 0; c < width; c += 4) v128.store(at(target, c), add(vectorAt(target, c), vectorAt(source, c)));
        }
      }
    }
    mergePartialSums(block, at(dWeights, column), outputs, sums, blockWidth, inputs + 1, width);
  }
}

export function embedDenseProjectedGradient(
  scratch: usize,
  dProjected: usize,
  dy: usize,
  offsets: usize,
  members: usize,
  rows: i32,
  outputs: i32,
  threshold: i32,
): void {
  for (let c = 0; c < outputs; c += 4) v128.store(at(scratch, c), f32x4.splat(getDropoutScale(threshold)));
  sumRowsById(dProjected, dy, offsets, members, scratch, 0, rows, outputs);
}
