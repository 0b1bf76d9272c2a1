import { sigmoid } from "../cpu/functions.as";
import { claim } from "../cpu/pieces.as";
import {
  add,
  at,
  intAt,
  madd,
  mul,
  roundUp,
  storeInRow,
  sub,
  sumLanes,
  vectorAt,
  withinRow,
  zero,
} from "../cpu/simd.as";

function rowOf(table: usize, words: usize, index: i32, width: i32): usize {
  return at(table, intAt(words, index) * width);
}

/** The context's product with each target's row, two targets at a time. An odd last one is done twice. */
function score(scores: usize, context: usize, outputs: usize, targets: usize, count: i32, width: i32): void {
  for (let i = 0; i < count; i += 2) {
    let one = rowOf(outputs, targets, i, width);
    let other = rowOf(outputs, targets, min(i + 1, count - 1), width);
    let a0 = zero();
    let a1 = zero();
    let b0 = zero();
    let b1 = zero();
    let c = 0;
    for (; c + 8 <= width; c += 8, one += 32, other += 32) {
      const x0 = v128.load(at(context, c));
      const x1 = v128.load(at(context, c), 16);
      a0 = madd(x0, v128.load(one), a0);
      a1 = madd(x1, v128.load(one, 16), a1);
      b0 = madd(x0, v128.load(other), b0);
      b1 = madd(x1, v128.load(other, 16), b1);
    }
    for (; c < width; c += 4, one += 16, other += 16) {
      a0 = madd(vectorAt(context, c), withinRow(v128.load(one), c, width, zero()), a0);
      b0 = madd(vectorAt(context, c), withinRow(v128.load(other), c, width, zero()), b0);
    }
    store<f32>(at(scores, i), sumLanes(add(a0, a1)));
    store<f32>(at(scores, i), sumLanes(add(b0, b1)), 4);
  }
}

/** Replaces each target's score by the size of its step. */
function scoresToSteps(scores: usize, targets: usize, count: i32, rate: f32): void {
  for (let i = 0; i < count; i += 4) {
    const truths = i === 0 ? f32x4(1, 0, 0, 0) : zero();
    const steps = mul(f32x4.splat(rate), sub(truths, sigmoid(vectorAt(scores, i))));
    const isTrueWord = i32x4.eq(vectorAt(targets, i), v128.load32_splat(targets));
    v128.store(at(scores, i), v128.andnot(steps, v128.and(isTrueWord, f32x4.eq(truths, zero()))));
  }
}

/** Moves the targets' rows, and replaces the context by its own change. Sixteen columns stay in registers. */
function update(context: usize, outputs: usize, targets: usize, steps: usize, count: i32, width: i32): void {
  let c = 0;
  for (; c + 16 <= width; c += 16) {
    const own = at(context, c);
    const x0 = v128.load(own);
    const x1 = v128.load(own, 16);
    const x2 = v128.load(own, 32);
    const x3 = v128.load(own, 48);
    let d0 = zero();
    let d1 = zero();
    let d2 = zero();
    let d3 = zero();
    for (let i = 0; i < count; i++) {
      const row = at(rowOf(outputs, targets, i, width), c);
      const step = v128.load32_splat(at(steps, i));
      const y0 = v128.load(row);
      const y1 = v128.load(row, 16);
      const y2 = v128.load(row, 32);
      const y3 = v128.load(row, 48);
      d0 = madd(step, y0, d0);
      d1 = madd(step, y1, d1);
      d2 = madd(step, y2, d2);
      d3 = madd(step, y3, d3);
      v128.store(row, madd(step, x0, y0));
      v128.store(row, madd(step, x1, y1), 16);
      v128.store(row, madd(step, x2, y2), 32);
      v128.store(row, madd(step, x3, y3), 48);
    }
    v128.store(own, d0);
    v128.store(own, d1, 16);
    v128.store(own, d2, 32);
    v128.store(own, d3, 48);
  }
  for (; c < width; c += 4) {
    let change = zero();
    for (let i = 0; i < count; i++) {
      const row = rowOf(outputs, targets, i, width);
      const step = v128.load32_splat(at(steps, i));
      change = madd(step, vectorAt(row, c), change);
      storeInRow(row, c, width, madd(step, vectorAt(context, c), vectorAt(row, c)));
    }
    v128.store(at(context, c), change);
  }
}

/** Adds `factor` times one row to another. */
function addRow(to: usize, source: usize, factor: f32, width: i32): void {
  const factors = f32x4.splat(factor);
  let c = 0;
  for (; c + 4 <= width; c += 4) v128.store(at(to, c), madd(factors, vectorAt(source, c), vectorAt(to, c)));
  if (c < width) storeInRow(to, c, width, madd(factors, vectorAt(source, c), vectorAt(to, c)));
}

/** One piece: threads that raced on the vectors would give another result each time. */
export function word2vecSteps(
  scratch: usize,
  inputs: usize,
  outputs: usize,
  examples: usize,
  length: i32,
  width: i32,
  negatives: i32,
  rate: f32,
): void {
  if (claim(1) > 0) return;
  const context = scratch;
  const steps = at(scratch, roundUp(width, 4));
  for (let start = 0; start < length; start += intAt(examples, start) + negatives + 2) {
    const count = intAt(examples, start);
    const words = at(examples, start + 1);
    const targets = at(words, count);
    for (let c = 0; c < width; c += 4) v128.store(at(context, c), zero());
    for (let i = 0; i < count; i++) addRow(context, rowOf(inputs, words, i, width), 1 / f32(count), width);
    score(steps, context, outputs, targets, negatives + 1, width);
    scoresToSteps(steps, targets, negatives + 1, rate);
    update(context, outputs, targets, steps, negatives + 1, width);
    for (let i = 0; i < count; i++) addRow(rowOf(inputs, words, i, width), context, 1, width);
  }
}
