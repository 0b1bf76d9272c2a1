import { claimBlock, requireScratch } from "../cpu/pieces.as";
import { at, fillDropoutRow, intAt, madd, mul, storeInRow, vectorAt } from "../cpu/simd.as";

const ROW_BLOCK = 64;
/** Smaller, as the first rows are the frequent tokens and so hold much of the work. */
const GRADIENT_ROW_BLOCK = 16;

export function embedForward(
  scratch: usize,
  y: usize,
  table: usize,
  ids: usize,
  textOf: usize,
  rows: i32,
  width: i32,
  key: i32,
  threshold: i32,
): void {
  let maskedText = -1;
  for (let from = claimBlock(rows, ROW_BLOCK); from < rows; from = claimBlock(rows, ROW_BLOCK)) {
    for (let row = from; row < min(from + ROW_BLOCK, rows); row++) {
      const text = threshold ? intAt(textOf, row) : 0;
      if (text !== maskedText) fillDropoutRow(scratch, width, key, threshold, text * width);
      maskedText = text;
      const source = at(table, intAt(ids, row) * width);
      const out = at(y, row * width);
      for (let c = 0; c < width; c += 4) storeInRow(out, c, width, mul(vectorAt(source, c), vectorAt(scratch, c)));
    }
  }
}

export function embedBackward(
  scratch: usize,
  dTable: usize,
  dy: usize,
  offsets: usize,
  members: usize,
  textOf: usize,
  rows: i32,
  width: i32,
  key: i32,
  threshold: i32,
): void {
  // The tokens come in no order of text, so every text's mask is made first.
  const tokens = intAt(offsets, rows);
  const masks = threshold && tokens ? intAt(textOf, tokens - 1) + 1 : 1;
  requireScratch(scratch, at(scratch, masks * width + 4));
  fillDropoutRow(scratch, masks * width, key, threshold, 0);
  sumRowsById(dTable, dy, offsets, members, scratch, threshold ? textOf : 0, rows, width);
}

/** Sums dy's rows by group, each multiplied by its text's row of `factors`, or by row 0 if `textOf` is null. */
export function sumRowsById(
  sums: usize,
  dy: usize,
  offsets: usize,
  members: usize,
  factors: usize,
  textOf: usize,
  rows: i32,
  width: i32,
): void {
  for (let from = claimBlock(rows, GRADIENT_ROW_BLOCK); from < rows; from = claimBlock(rows, GRADIENT_ROW_BLOCK)) {
    for (let row = from; row < min(from + GRADIENT_ROW_BLOCK, rows); row++) {
      const out = at(sums, row * width);
      const first = intAt(offsets, row);
      const end = intAt(offsets, row + 1);
      if (first === end) memory.fill(out, 0, at(0, width));
      for (let use = first; use < end; use++) {
        const token = intAt(members, use);
        const source = at(dy, token * width);
        const mask = at(factors, textOf ? intAt(textOf, token) * width : 0);
        if (use === first) {
          for (let c = 0; c < width; c += 4) storeInRow(out, c, width, mul(vectorAt(source, c), vectorAt(mask, c)));
        } else {
          for (let c = 0; c < width; c += 4) {
            storeInRow(out, c, width, madd(vectorAt(source, c), vectorAt(mask, c), vectorAt(out, c)));
          }
        }
      }
    }
  }
}
