import { claimBlock } from "../cpu/pieces.as";
import { add, at, intAt, storeInRow, vectorAt, zero } from "../cpu/simd.as";

const TOKEN_BLOCK = 64;

export function windowsForward(
  _scratch: usize,
  y: usize,
  x: usize,
  offsets: usize,
  textOf: usize,
  tokens: i32,
  width: i32,
  span: i32,
  before: i32,
): void {
  for (let first = claimBlock(tokens, TOKEN_BLOCK); first < tokens; first = claimBlock(tokens, TOKEN_BLOCK)) {
    for (let token = first; token < min(first + TOKEN_BLOCK, tokens); token++) {
      const text = intAt(textOf, token);
      for (let place = 0; place < span; place++) {
        const neighbour = token + place - before;
        const within = neighbour >= intAt(offsets, text) && neighbour < intAt(offsets, text + 1);
        const out = at(y, (token * span + place) * width);
        for (let c = 0; c < width; c += 4)
          storeInRow(out, c, width, within ? vectorAt(x, neighbour * width + c) : zero());
      }
    }
  }
}

export function windowsBackward(
  _scratch: usize,
  dx: usize,
  dy: usize,
  offsets: usize,
  textOf: usize,
  tokens: i32,
  width: i32,
  span: i32,
  before: i32,
): void {
  for (let first = claimBlock(tokens, TOKEN_BLOCK); first < tokens; first = claimBlock(tokens, TOKEN_BLOCK)) {
    for (let token = first; token < min(first + TOKEN_BLOCK, tokens); token++) {
      const text = intAt(textOf, token);
      // The windows that hold this token.
      const from = max(intAt(offsets, text), token + before - span + 1);
      const to = min(intAt(offsets, text + 1), token + before + 1);
      for (let c = 0; c < width; c += 4) {
        let sum = zero();
        for (let holder = from; holder < to; holder++) {
          sum = add(sum, vectorAt(dy, (holder * span + token + before - holder) * width + c));
        }
        storeInRow(at(dx, token * width), c, width, sum);
      }
    }
  }
}
