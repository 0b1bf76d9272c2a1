import { claimBlock } from "../cpu/pieces.as";
import { add, at, flushTiny, intAt, madd, mul, storeInRow, sub, vectorAt } from "../cpu/simd.as";

/** Numbers in a piece, roughly. */
const BLOCK = 4096;

export function adamUpdate(
  _scratch: usize,
  value: usize,
  mean: usize,
  square: usize,
  gradient: usize,
  rows: usize,
  sparse: i32,
  count: i32,
  width: i32,
  stepSize: f32,
  epsilon: f32,
  beta1: f32,
  beta2: f32,
  decay: f32,
  scale: usize,
  scaled: i32,
): void {
  const rowBlock = max(1, BLOCK / width);
  const step = f32x4.splat(stepSize);
  const floor = f32x4.splat(epsilon);
  const meanRate = f32x4.splat(1 - beta1);
  const squareRate = f32x4.splat(1 - beta2);
  const kept = f32x4.splat(1 - decay);
  const factor = f32x4.splat(scaled ? load<f32>(scale) : 1);
  for (let from = claimBlock(count, rowBlock); from < count; from = claimBlock(count, rowBlock)) {
    for (let i = from; i < min(from + rowBlock, count); i++) {
      const start = (sparse ? intAt(rows, i) : i) * width;
      for (let c = 0; c < width; c += 4) {
        const g = mul(vectorAt(gradient, i * width + c), factor);
        let m = vectorAt(mean, start + c);
        let v = vectorAt(square, start + c);
        m = flushTiny(madd(meanRate, sub(g, m), m));
        v = flushTiny(madd(squareRate, sub(mul(g, g), v), v));
        const change = f32x4.div(mul(step, m), add(f32x4.sqrt(v), floor));
        storeInRow(at(mean, start), c, width, m);
        storeInRow(at(square, start), c, width, v);
        storeInRow(at(value, start), c, width, sub(mul(vectorAt(value, start + c), kept), change));
      }
    }
  }
}
