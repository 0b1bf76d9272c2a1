import { arrivesFirst, claim, claimBlock, leave, requireScratch } from "../cpu/pieces.as";
import { multiply, PANEL, packedSize, packRight, packRightTransposed, TILE } from "../cpu/product.as";
import { add, at, dropoutFactors, mul, prefetchRows, roundUp, storeInRow, vectorAt, zero } from "../cpu/simd.as";

/** Rows in a piece of a product. */
const ROW_BLOCK = 16;
/** Floats of packed weights that a thread works on at a time: they should stay in its L2 cache. */
const CACHED_FLOATS = 96 << 10;
/** A piece of a weight gradient is this many columns, summed over this many rows at a time. */
const GRADIENT_COLUMNS = 128;
const GRADIENT_DEPTH = 122; // Not a power of two, or the packed panels would fight over the same cache sets.
const FLAT_BLOCK = 4096;

/** ReLU and dropout, in place, on `count` numbers of y from the flat index `from`. */
export function activate(y: usize, from: i32, count: i32, relu: i32, key: i32, threshold: i32): void {
  if (!relu && !threshold) return;
  for (let i = from; i < from + count; i += 4) {
    let value = vectorAt(y, i);
    if (relu) value = f32x4.pmax(value, zero());
    if (threshold) value = mul(value, dropoutFactors(key, threshold, i));
    storeInRow(y, i, from + count, value);
  }
}

/** out [rows, columns] = a × weights + bias, activated; or, if `transposed`, a × weights' transpose. */
function multiplyByWeights(
  scratch: usize,
  out: usize,
  a: usize,
  weights: usize,
  rows: i32,
  depth: i32,
  columns: i32,
  transposed: bool,
  relu: i32,
  key: i32,
  threshold: i32,
): void {
  const columnBlocks = (depth * columns + CACHED_FLOATS - 1) / CACHED_FLOATS;
  const blockWidth = roundUp((columns + columnBlocks - 1) / columnBlocks, PANEL);
  const rowBlocks = (rows + ROW_BLOCK - 1) / ROW_BLOCK;
  const tile = at(scratch, packedSize(depth, blockWidth));
  requireScratch(scratch, at(tile, depth * TILE));
  let packed = -1;
  const pieces = rowBlocks * ((columns + blockWidth - 1) / blockWidth);
  for (let piece = claim(pieces); piece < pieces; piece = claim(pieces)) {
    const column = (piece / rowBlocks) * blockWidth;
    const width = min(blockWidth, columns - column);
    if (packed !== column) {
      if (transposed) packRightTransposed(scratch, at(weights, column * depth), depth, depth, width);
      else packRight(scratch, at(weights, column), columns, depth, width);
      packed = column;
    }
    const row = (piece % rowBlocks) * ROW_BLOCK;
    const height = min(ROW_BLOCK, rows - row);
    const corner = row * columns + column;
    const bias: usize = transposed ? 0 : at(weights, depth * columns + column);
    multiply(at(out, corner), columns, height, width, at(a, row * depth), depth, false, scratch, depth, bias, 0, tile);
    for (let r = 0; r < height; r++) activate(out, corner + r * columns, width, relu, key, threshold);
  }
}

export function denseForward(
  scratch: usize,
  y: usize,
  x: usize,
  weights: usize,
  rows: i32,
  inputs: i32,
  outputs: i32,
  relu: i32,
  key: i32,
  threshold: i32,
): void {
  multiplyByWeights(scratch, y, x, weights, rows, inputs, outputs, false, relu, key, threshold);
}

export function denseInputGradient(
  scratch: usize,
  dx: usize,
  dz: usize,
  weights: usize,
  rows: i32,
  inputs: i32,
  outputs: i32,
): void {
  multiplyByWeights(scratch, dx, dz, weights, rows, outputs, inputs, true, 0, 0, 0);
}

/** Adds the packed matrix's column sums to `sums`, which has capacity for whole panels. */
function addColumnSums(sums: usize, packed: usize, depth: i32, columns: i32): void {
  for (let c = 0; c < columns; c += PANEL) {
    let low = vectorAt(sums, c);
    let high = vectorAt(sums, c + 4);
    const end = at(packed, depth * PANEL);
    for (; packed + 96 < end; packed += 128) {
      low = add(low, sumFourRows(packed));
      high = add(high, sumFourRows(packed + 16));
    }
    for (; packed < end; packed += 32) {
      low = add(low, v128.load(packed));
      high = add(high, v128.load(packed, 16));
    }
    v128.store(at(sums, c), low);
    v128.store(at(sums, c + 4), high);
  }
}

function sumFourRows(panel: usize): v128 {
  return add(add(v128.load(panel), v128.load(panel, 32)), add(v128.load(panel, 64), v128.load(panel, 96)));
}

/** Splits the columns of a weight gradient evenly, so that 192 split as 96 + 96. */
export function getGradientBlockWidth(outputs: i32): i32 {
  const blocks = (outputs + GRADIENT_COLUMNS - 1) / GRADIENT_COLUMNS;
  return roundUp((outputs + blocks - 1) / blocks, PANEL);
}

/** Called once for each half of the batch with the same `blockIndex`; `out` ends as the total of both `sums`. */
export function mergePartialSums(
  blockIndex: i32,
  out: usize,
  outStride: i32,
  sums: usize,
  sumsStride: i32,
  rows: i32,
  width: i32,
): void {
  const isFirst = arrivesFirst(blockIndex);
  for (let r = 0; r < rows; r++) {
    const row = at(out, r * outStride);
    for (let c = 0; c < width; c += 4) {
      const own = vectorAt(sums, r * sumsStride + c);
      storeInRow(row, c, width, isFirst ? own : add(own, vectorAt(row, c)));
    }
  }
  if (isFirst) leave(blockIndex);
}

export function denseWeightGradient(
  scratch: usize,
  dWeights: usize,
  x: usize,
  dz: usize,
  rows: i32,
  inputs: i32,
  outputs: i32,
  groups: i32,
  xStride: i32,
): void {
  const blockWidth = getGradientBlockWidth(outputs);
  const blocks = (outputs + blockWidth - 1) / blockWidth;
  const tile = at(scratch, packedSize(GRADIENT_DEPTH, blockWidth));
  const sums = at(tile, roundUp(GRADIENT_DEPTH * TILE, 16));
  requireScratch(scratch, at(sums, (inputs + 1) * blockWidth));
  // Each half of the rows is summed on its own, by the threads that have those rows in cache.
  const places = groups * blocks;
  for (let piece = claim(2 * places); piece < 2 * places; piece = claim(2 * places)) {
    const place = piece % places;
    const group = place / blocks;
    const column = (place % blocks) * blockWidth;
    const width = min(blockWidth, outputs - column);
    const end = piece < places ? rows / 2 : rows;
    memory.fill(sums, 0, usize((inputs + 1) * blockWidth) << 2);
    for (let row = piece < places ? 0 : rows / 2; row < end; row += GRADIENT_DEPTH) {
      const depth = min(GRADIENT_DEPTH, end - row);
      const first = row * groups + group;
      const dzBlock = at(dz, first * outputs + column);
      const xBlock = at(x, first * xStride);
      prefetchRows(tile, dzBlock, groups * outputs, depth, width);
      packRight(scratch, dzBlock, groups * outputs, depth, width);
      prefetchRows(tile, xBlock, groups * xStride, depth, inputs);
      multiply(sums, blockWidth, inputs, width, xBlock, groups * xStride, true, scratch, depth, sums, blockWidth, tile);
      addColumnSums(at(sums, inputs * blockWidth), scratch, depth, width);
    }
    const out = at(dWeights, group * (inputs + 1) * outputs + column);
    mergePartialSums(place, out, outputs, sums, blockWidth, inputs + 1, width);
  }
}

export function activationBackward(
  _scratch: usize,
  dz: usize,
  dy: usize,
  y: usize,
  size: i32,
  relu: i32,
  key: i32,
  threshold: i32,
): void {
  for (let from = claimBlock(size, FLAT_BLOCK); from < size; from = claimBlock(size, FLAT_BLOCK)) {
    for (let i = from; i < min(from + FLAT_BLOCK, size); i += 4) {
      let value = vectorAt(dy, i);
      if (relu) value = v128.and(value, f32x4.gt(vectorAt(y, i), zero()));
      if (threshold) value = mul(value, dropoutFactors(key, threshold, i));
      storeInRow(dz, i, size, value);
    }
  }
}
