// A workgroup owns one head of TILE consecutive tokens, which may belong to several texts, and meets all the tokens
// of those texts a tile at a time. Only that one tile of scores ever exists, in workgroup memory.

const TILE = TILE_ROWS;

const X = 0;
const DY = 1;
const SQUARE = 2;

const QUERIES = 0;
const KEYS = 1;
const VALUES = 2;

// Rows are the owned tokens and columns the met ones. The spare column spreads a column over the memory's banks.
const SQUARE_STRIDE = TILE + 1;
var<workgroup> square: array<f32, TILE * SQUARE_STRIDE>;

// One head's columns of x or dy: a token's numbers start at `start + token * stride`.
struct Head {
  source: i32,
  start: i32,
  stride: i32,
}

fn headOfX(part: i32, head: i32) -> Head {
  return Head(X, ((part % args.parts) * args.heads + head) * args.width, args.parts * args.heads * args.width);
}

// y has the same layout.
fn headOfDy(head: i32) -> Head {
  return Head(DY, head * args.width, args.heads * args.width);
}

// What dropout multiplies the share that one token gives another by. reference.ts defines it.
fn shareFactor(giver: i32, taker: i32, head: i32) -> f32 {
  return dropoutFactor((giver * args.heads + head) * 4096 + taker);
}

fn scoreScale() -> f32 {
  return inverseSqrt(f32(args.width));
}

// From the start of the first owned token's text (x) to the end of the last one's (y).
fn tokensToMeet(owned: i32) -> vec2i {
  return vec2i(offsets[textOf[owned]], offsets[textOf[min(owned + TILE, args.tokens) - 1] + 1]);
}

// The columns, from x up to y, of the tile at `met` that lie in a token's text.
fn columnsInText(token: i32, met: i32) -> vec2i {
  if (token >= args.tokens) {
    return vec2i();
  }
  return clamp(vec2i(offsets[textOf[token]], offsets[textOf[token] + 1]) - met, vec2i(), vec2i(TILE));
}

// Which of the four columns from `first` on lie from `range.x` up to `range.y`.
fn isInRange(first: i32, range: vec2i) -> vec4<bool> {
  let columns = first + vec4i(0, 1, 2, 3);
  return (columns >= vec4i(range.x)) & (columns < vec4i(range.y));
}

fn fetchSquare(index: i32) -> vec4f {
  return vec4f(square[index], square[index + 1], square[index + 2], square[index + 3]);
}

// The first row (x) and column (y) of the lane's only block.
fn blockCorner(lane: i32) -> vec2i {
  return vec2i(getLaneCorner(lane));
}

fn getTokenOperand(head: Head, first: i32) -> Operand {
  return Operand(head.source, head.start + first * head.stride, head.stride, args.tokens - first, true);
}

// The lane's block of the dot products between owned tokens in `a` and met tokens in `b`.
fn compare(a: Head, owned: i32, b: Head, met: i32, lane: i32) -> mat4x4f {
  return multiply(getTokenOperand(a, owned), getTokenOperand(b, met), 0, args.width, false, lane)[0];
}

fn storeSquare(block: mat4x4f, lane: i32) {
  let corner = blockCorner(lane);
  for (var i = 0; i < 4; i++) { // unroll
    for (var j = 0; j < 4; j++) { // unroll
      square[(corner.x + i) * SQUARE_STRIDE + corner.y + j] = block[i][j];
    }
  }
  workgroupBarrier();
}

// The lane's block of the square times the tokens of `b` from `met` up to `end`, in the tile of columns at `column`.
// The square is zero in its columns past `end`, so a vector may straddle that.
fn mixTokens(b: Head, met: i32, end: i32, column: i32, lane: i32) -> mat4x4f {
  let right = Operand(b.source, b.start + met * b.stride + column, b.stride, args.width - column, false);
  return multiply(Operand(SQUARE, 0, SQUARE_STRIDE, TILE, true), right, 0, min(TILE, end - met), false, lane)[0];
}
