import { claim } from "../cpu/pieces.as";
import { add, at, intAt, mul, storeInRow, vectorAt, zero } from "../cpu/simd.as";

function shareOf(offsets: usize, text: i32): v128 {
  return f32x4.splat(1 / f32(max(1, intAt(offsets, text + 1) - intAt(offsets, text))));
}

export function poolForward(_scratch: usize, y: usize, x: usize, offsets: usize, texts: i32, width: i32): void {
  for (let text = claim(texts); text < texts; text = claim(texts)) {
    const end = intAt(offsets, text + 1);
    for (let c = 0; c < width; c += 4) {
      let sum = zero();
      for (let token = intAt(offsets, text); token < end; token++) sum = add(sum, vectorAt(x, token * width + c));
      storeInRow(at(y, text * width), c, width, mul(sum, shareOf(offsets, text)));
    }
  }
}

export function poolBackward(_scratch: usize, dx: usize, dy: usize, offsets: usize, texts: i32, width: i32): void {
  for (let text = claim(texts); text < texts; text = claim(texts)) {
    const share = shareOf(offsets, text);
    for (let token = intAt(offsets, text); token < intAt(offsets, text + 1); token++) {
      for (let c = 0; c < width; c += 4) {
        storeInRow(at(dx, token * width), c, width, mul(vectorAt(dy, text * width + c), share));
      }
    }
  }
}
