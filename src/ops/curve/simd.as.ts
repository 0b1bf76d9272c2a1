import { exp, sigmoid, sigmoidSlope, tanh, tanhSlope } from "../cpu/functions.as";
import { claimBlock } from "../cpu/pieces.as";
import { madd, mul, storeInRow, sub, vectorAt, zero } from "../cpu/simd.as";

const BLOCK = 4096;
const GELU = 0;
const GELU_TANH = 1;
const TANH = 2;
/** The tanh GELU is x × sigmoid(LINEAR x + CUBIC x³). */
const LINEAR: f32 = 1.59576912;
const CUBIC: f32 = 0.0713548163;

/** e^(-x² / 2). */
function bell(x: v128): v128 {
  return exp(mul(mul(x, x), f32x4.splat(-0.5)));
}

/** The normal distribution up to x, within 1e-6: Abramowitz and Stegun's 26.2.17. */
function normalShare(x: v128, height: v128): v128 {
  const one = f32x4.splat(1);
  const t = f32x4.div(one, madd(f32x4.abs(x), f32x4.splat(0.2316419), one));
  let p = madd(t, f32x4.splat(0.530702715), f32x4.splat(-0.726576013));
  p = madd(p, t, f32x4.splat(0.710706871));
  p = madd(p, t, f32x4.splat(-0.142248368));
  p = madd(p, t, f32x4.splat(0.127414796));
  const tail = mul(mul(p, t), height);
  return v128.bitselect(tail, sub(one, tail), f32x4.lt(x, zero()));
}

function tanhShare(x: v128): v128 {
  return sigmoid(mul(x, madd(mul(x, x), f32x4.splat(CUBIC), f32x4.splat(LINEAR))));
}

function valueAt(x: v128, curve: i32): v128 {
  if (curve === GELU) return mul(x, normalShare(x, bell(x)));
  if (curve === GELU_TANH) return mul(x, tanhShare(x));
  return curve === TANH ? tanh(x) : f32x4.pmax(x, zero());
}

function slopeAt(x: v128, curve: i32): v128 {
  if (curve === GELU) {
    const height = bell(x);
    return madd(mul(x, height), f32x4.splat(0.39894228), normalShare(x, height));
  }
  if (curve === GELU_TANH) {
    const share = tanhShare(x);
    return madd(mul(x, sigmoidSlope(share)), madd(mul(x, x), f32x4.splat(3 * CUBIC), f32x4.splat(LINEAR)), share);
  }
  return curve === TANH ? tanhSlope(tanh(x)) : v128.and(f32x4.splat(1), f32x4.gt(x, zero()));
}

export function curveForward(_scratch: usize, y: usize, x: usize, size: i32, curve: i32): void {
  for (let from = claimBlock(size, BLOCK); from < size; from = claimBlock(size, BLOCK)) {
    for (let i = from; i < min(from + BLOCK, size); i += 4) storeInRow(y, i, size, valueAt(vectorAt(x, i), curve));
  }
}

export function curveBackward(_scratch: usize, dx: usize, dy: usize, x: usize, size: i32, curve: i32): void {
  for (let from = claimBlock(size, BLOCK); from < size; from = claimBlock(size, BLOCK)) {
    for (let i = from; i < min(from + BLOCK, size); i += 4) {
      storeInRow(dx, i, size, mul(vectorAt(dy, i), slopeAt(vectorAt(x, i), curve)));
    }
  }
}
