import { claim } from "../cpu/pieces.as";
import { at, madd, roundUp, sumLanes, vectorAt, withinRow, zero } from "../cpu/simd.as";

export function addSquares(_scratch: usize, sums: usize, x: usize, size: i32, parts: i32): void {
  const stretch = roundUp((size + parts - 1) / parts, 4);
  for (let part = claim(parts); part < parts; part = claim(parts)) {
    let squares = zero();
    for (let i = part * stretch; i < min((part + 1) * stretch, size); i += 4) {
      const value = withinRow(vectorAt(x, i), i, size, zero());
      squares = madd(value, value, squares);
    }
    store<f32>(at(sums, part), load<f32>(at(sums, part)) + sumLanes(squares));
  }
}

export function clipScale(_scratch: usize, scale: usize, sums: usize, parts: i32, limit: f32): void {
  if (claim(1) > 0) return;
  let sum: f32 = 0;
  for (let part = 0; part < parts; part++) sum += load<f32>(at(sums, part));
  store<f32>(scale, limit / max(Mathf.sqrt(sum), limit));
}
