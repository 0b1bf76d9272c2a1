// A piece is one direction of four texts of like length: exactly one tile of the product at each step.

import { claim, requireScratch } from "../cpu/pieces.as";
import { multiplyTile, packedSize, packLeft, packRight, packRightTransposed, TILE } from "../cpu/product.as";
import { at, fillDropoutRow, flushTiny, intAt, mul, prefetchRows, roundUp, storeInRow, vectorAt } from "../cpu/simd.as";
import { GRU, gatesOf, slotsOf, stepBackward, stepForward } from "./cells.as";

function lengthOf(offsets: usize, text: i32): i32 {
  return intAt(offsets, text + 1) - intAt(offsets, text);
}

/** The row, in [N, D], of the token that a direction reads at step t. */
function rowAtStep(offsets: usize, text: i32, direction: i32, directions: i32, t: i32): i32 {
  return (direction ? intAt(offsets, text + 1) - 1 - t : intAt(offsets, text) + t) * directions + direction;
}

function copyRow(to: usize, from: usize, width: i32): void {
  for (let c = 0; c < width; c += 4) storeInRow(to, c, width, vectorAt(from, c));
}

function maskRow(to: usize, from: usize, mask: usize, width: i32): void {
  for (let c = 0; c < width; c += 4) v128.store(at(to, c), flushTiny(mul(vectorAt(from, c), vectorAt(mask, c))));
}

export function scanForward(
  scratch: usize,
  last: usize,
  record: usize,
  projected: usize,
  recording: i32,
  weights: usize,
  offsets: usize,
  byLength: usize,
  cell: i32,
  texts: i32,
  directions: i32,
  units: i32,
  key: i32,
  threshold: i32,
): void {
  const width = gatesOf(cell) * units;
  const recordWidth = slotsOf(cell) * units;
  const stride = roundUp(units, 4);
  // After the packed weights: [4, stride] each, then [4, width], then a record that nobody reads.
  const h = at(scratch, directions * packedSize(units, width));
  const cellMemory = at(h, TILE * stride);
  const masked = at(cellMemory, TILE * stride);
  const masks = at(masked, TILE * stride);
  const tile = at(masks, TILE * stride);
  const recurrent = at(tile, TILE * stride);
  const discarded = at(recurrent, TILE * width);
  requireScratch(scratch, at(discarded, recordWidth));
  const pieces = ((texts + TILE - 1) / TILE) * directions;
  let packedDirections = 0;
  for (let piece = claim(pieces); piece < pieces; piece = claim(pieces)) {
    const direction = piece % directions;
    const group = at(byLength, (piece / directions) * TILE);
    const count = min(TILE, texts - (piece / directions) * TILE);
    const matrix = at(weights, direction * (units + 1) * width);
    const packed = at(scratch, direction * packedSize(units, width));
    if (!(packedDirections & (1 << direction))) packRight(packed, matrix, width, units, width);
    packedDirections |= 1 << direction;
    memory.fill(h, 0, masks - h);
    for (let i = 0; i < count; i++) {
      fillDropoutRow(at(masks, i * stride), units, key, threshold, (direction * texts + intAt(group, i)) * units);
    }
    const seen = threshold ? masked : h;
    for (let t = 0; t < lengthOf(offsets, intAt(group, 0)); t++) {
      packLeft(tile, seen, stride, TILE, units);
      // The first state is zero, so its projection is just the bias.
      multiplyTile(recurrent, width, TILE, width, tile, packed, t ? units : 0, at(matrix, units * width), 0);
      for (let i = 0; i < count && t < lengthOf(offsets, intAt(group, i)); i++) {
        const row = rowAtStep(offsets, intAt(group, i), direction, directions, t);
        const entry = recording ? at(record, row * recordWidth) : discarded;
        const state = at(h, i * stride);
        if (recording) copyRow(entry, at(seen, i * stride), units);
        const input = at(projected, row * width);
        stepForward(cell, units, input, at(recurrent, i * width), state, at(cellMemory, i * stride), entry);
        if (threshold) maskRow(at(masked, i * stride), state, at(masks, i * stride), units);
      }
    }
    for (let i = 0; i < count; i++) {
      copyRow(at(last, (intAt(group, i) * directions + direction) * units), at(h, i * stride), units);
    }
  }
}

export function scanBackward(
  scratch: usize,
  dProjected: usize,
  dRecurrent: usize,
  dLast: usize,
  record: usize,
  weights: usize,
  offsets: usize,
  byLength: usize,
  cell: i32,
  texts: i32,
  directions: i32,
  units: i32,
  key: i32,
  threshold: i32,
): void {
  const width = gatesOf(cell) * units;
  const recordWidth = slotsOf(cell) * units;
  const stride = roundUp(units, 4);
  if (cell !== GRU) dRecurrent = dProjected;
  // After the packed weights: [4, stride] each, then [4, width] each.
  const carry = at(scratch, directions * packedSize(width, units));
  const dh = at(carry, TILE * stride);
  const masks = at(dh, TILE * stride);
  const gathered = at(masks, TILE * stride);
  const tile = at(gathered, TILE * width);
  requireScratch(scratch, at(tile, TILE * width));
  const pieces = ((texts + TILE - 1) / TILE) * directions;
  let packedDirections = 0;
  for (let piece = claim(pieces); piece < pieces; piece = claim(pieces)) {
    const direction = piece % directions;
    const group = at(byLength, (piece / directions) * TILE);
    const count = min(TILE, texts - (piece / directions) * TILE);
    const matrix = at(weights, direction * (units + 1) * width);
    const packed = at(scratch, direction * packedSize(width, units));
    if (!(packedDirections & (1 << direction))) packRightTransposed(packed, matrix, width, width, units);
    packedDirections |= 1 << direction;
    memory.fill(carry, 0, masks - carry);
    for (let i = 0; i < count; i++) {
      const text = intAt(group, i);
      fillDropoutRow(at(masks, i * stride), units, key, threshold, (direction * texts + text) * units);
      const firstRow = intAt(offsets, text) * directions + direction;
      prefetchRows(
        tile,
        at(record, firstRow * recordWidth + units),
        directions * recordWidth,
        lengthOf(offsets, text),
        recordWidth - units,
      );
      copyRow(at(dh, i * stride), at(dLast, (text * directions + direction) * units), units);
    }
    for (let t = lengthOf(offsets, intAt(group, 0)) - 1; t >= 0; t--) {
      let active = 0;
      for (; active < count && t < lengthOf(offsets, intAt(group, active)); active++) {
        const row = rowAtStep(offsets, intAt(group, active), direction, directions, t);
        const dState = at(dRecurrent, row * width);
        const entry = at(record, row * recordWidth);
        const offset = active * stride;
        stepBackward(cell, units, entry, at(dh, offset), at(carry, offset), at(dProjected, row * width), dState);
        copyRow(at(gathered, active * width), dState, width);
      }
      if (t === 0) break;
      packLeft(tile, gathered, width, active, width);
      multiplyTile(dh, stride, active, units, tile, packed, width, 0, 0);
      maskRow(dh, dh, masks, active * stride);
    }
  }
}
