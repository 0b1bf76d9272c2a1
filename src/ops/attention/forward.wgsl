// The softmax is built up as the keys come: after each tile, y is the attention over the keys met so far.

// For each owned token, the share of the softmax that the earlier tiles keep.
var<workgroup> kept: array<f32, TILE>;

// The highest score so far, and the sum of e^(score - highest), which is 0 before the first key.
struct Softmax {
  highest: f32,
  sum: f32,
}

fn fetch(source: i32, index: i32) -> vec4f {
  if (source == X) {
    return load_x(index);
  }
  return fetchSquare(index);
}

fn storeQuad(index: i32, values: vec4f) {
  for (var j = 0; j < 4; j++) { // unroll
    square[index + j] = values[j];
  }
}

// Turns a token's row of the square from scores into attention weights, under dropout.
fn extendSoftmax(before: Softmax, row: i32, token: i32, met: i32, head: i32) -> Softmax {
  let columns = columnsInText(token, met);
  let start = row * SQUARE_STRIDE;
  var maxima = vec4f(select(square[start + columns.x], before.highest, before.sum > 0));
  for (var c = 0; c < TILE; c += 4) {
    maxima = select(maxima, max(maxima, fetchSquare(start + c)), isInRange(c, columns));
  }
  let highest = max(max(maxima.x, maxima.y), max(maxima.z, maxima.w));
  let earlier = before.sum * softmaxExp(vec4f(before.highest - highest)).x;
  var sum = earlier;
  for (var c = 0; c < TILE; c += 4) {
    let terms = select(vec4f(), softmaxExp(fetchSquare(start + c) - highest), isInRange(c, columns));
    storeQuad(start + c, terms);
    sum += dot(terms, vec4f(1));
  }
  let scale = 1 / select(1.0, sum, sum > 0);
  for (var c = 0; c < TILE; c += 4) {
    storeQuad(start + c, fetchSquare(start + c) * scale);
  }
  if (args.threshold != 0) {
    for (var c = columns.x; c < columns.y; c++) {
      square[start + c] *= shareFactor(token, met + c, head);
    }
  }
  kept[row] = earlier * scale;
  return Softmax(highest, sum);
}

fn run(group: i32, lane: i32) {
  let head = group % args.heads;
  let owned = group / args.heads * TILE;
  let others = tokensToMeet(owned);
  let corner = blockCorner(lane);
  let out = headOfDy(head);
  var softmax = Softmax();
  for (var met = others.x; met < others.y; met += TILE) {
    storeSquare(compare(headOfX(QUERIES, head), owned, headOfX(KEYS, head), met, lane) * scoreScale(), lane);
    if (lane < TILE) {
      softmax = extendSoftmax(softmax, lane, owned + lane, met, head);
    }
    workgroupBarrier();
    for (var column = 0; column < args.width; column += TILE) {
      let block = mixTokens(headOfX(VALUES, head), met, others.y, column, lane);
      let remainingColumns = args.width - column - corner.y;
      for (var i = 0; i < 4; i++) {
        if (owned + corner.x + i < args.tokens && remainingColumns > 0) {
          let at = out.start + (owned + corner.x + i) * out.stride + column + corner.y;
          store_y(at, select(vec4f(), load_y(at), met > others.x) * kept[corner.x + i] + block[i], remainingColumns);
        }
      }
    }
  }
  if (lane < TILE && owned + lane < args.tokens) {
    logSums[(owned + lane) * args.heads + head] = softmax.highest + log(softmax.sum);
  }
}
