// One piece each: a batch of logits is too small to share out.
import { claim } from "../cpu/pieces.as";
import { at, intAt } from "../cpu/simd.as";
import { topClass } from "../softmax-loss/simd.as";

export function sigmoidLossForward(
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
    let sum = -load<f32>(at(row, intAt(labels, r)));
    for (let c = 0; c < classes; c++) {
      const logit = load<f32>(at(row, c));
      sum += max<f32>(logit, 0) + Mathf.log(1 + Mathf.exp(-abs(logit)));
    }
    loss += weight * sum;
    if (weight > 0 && topClass(row, classes) === intAt(labels, r)) correct += 1;
  }
  store<f32>(tally, loss);
  store<f32>(tally, correct, 4);
}

export function sigmoidLossBackward(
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
    const weight = load<f32>(at(weights, r)) * load<f32>(dTally);
    for (let c = 0; c < classes; c++) {
      const probability: f32 = 1 / (1 + Mathf.exp(-load<f32>(at(logits, r * classes + c))));
      store<f32>(at(dLogits, r * classes + c), weight * (probability - f32(c === intAt(labels, r))));
    }
  }
}
