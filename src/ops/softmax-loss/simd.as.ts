// One piece each: a batch of logits is too small to share out.
import { exp } from "../cpu/functions.as";
import { claim } from "../cpu/pieces.as";
import { add, at, intAt, mul, storeInRow, sub, sumLanes, vectorAt, withinRow, zero } from "../cpu/simd.as";

/** The first of the highest. */
export function topClass(row: usize, classes: i32): i32 {
  let top = 0;
  for (let c = 1; c < classes; c++) if (load<f32>(at(row, c)) > load<f32>(at(row, top))) top = c;
  return top;
}

function logSumExp(row: usize, classes: i32): f32 {
  const highest = load<f32>(at(row, topClass(row, classes)));
  let sums = zero();
  for (let c = 0; c < classes; c += 4) {
    sums = add(sums, withinRow(exp(sub(vectorAt(row, c), f32x4.splat(highest))), c, classes, zero()));
  }
  return highest + Mathf.log(sumLanes(sums));
}

export function lossForward(
  _scratch: usize,
  tally: usize,
  logits: usize,
  labels: usize,
  weights: usize,
  rows: i32,
  classes: i32,
): void {
  if (claim(1) > 0) return;
  let loss: f32 = 0;
  let correct: f32 = 0;
  for (let r = 0; r < rows; r++) {
    const row = at(logits, r * classes);
    const weight = load<f32>(at(weights, r));
    loss += weight * (logSumExp(row, classes) - load<f32>(at(row, intAt(labels, r))));
    if (weight > 0 && topClass(row, classes) === intAt(labels, r)) correct += 1;
  }
  store<f32>(tally, loss);
  store<f32>(tally, correct, 4);
}

export function lossBackward(
  _scratch: usize,
  dLogits: usize,
  dTally: usize,
  logits: usize,
  labels: usize,
  weights: usize,
  rows: i32,
  classes: i32,
): void {
  if (claim(1) > 0) return;
  for (let r = 0; r < rows; r++) {
    const row = at(logits, r * classes);
    const out = at(dLogits, r * classes);
    const weight = load<f32>(at(weights, r)) * load<f32>(dTally);
    const logSum = f32x4.splat(logSumExp(row, classes));
    for (let c = 0; c < classes; c += 4) {
      storeInRow(out, c, classes, mul(exp(sub(vectorAt(row, c), logSum)), f32x4.splat(weight)));
    }
    const truth = at(out, intAt(labels, r));
    store<f32>(truth, load<f32>(truth) - weight);
  }
}
