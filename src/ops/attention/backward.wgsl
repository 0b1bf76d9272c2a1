// The owned tokens meet the others twice: as queries, and then as keys and values. So every number of dx is summed
// by one lane, even where one tensor serves as all three.

// For each query of a tile: the log of its softmax's denominator (x), and dy · y (y).
var<workgroup> queries: array<vec2f, TILE>;

fn fetch(source: i32, index: i32) -> vec4f {
  switch source {
    case X: { return load_x(index); }
    case DY: { return load_dy(index); }
    default: { return fetchSquare(index); }
  }
}

fn describeQueries(first: i32, head: i32, lane: i32) {
  let token = first + lane;
  if (lane >= TILE || token >= args.tokens) {
    return;
  }
  let start = (token * args.heads + head) * args.width;
  var expected = 0.0;
  for (var column = 0; column < args.width; column += 4) {
    let products = load_dy(start + column) * load_y(start + column);
    expected += dot(select(vec4f(), products, vec4i(0, 1, 2, 3) < vec4i(args.width - column)), vec4f(1));
  }
  queries[lane] = vec2f(logSums[token * args.heads + head], expected);
}

// Adds `block` × the met tokens of `b` to the owned tokens' gradients in `into`, or replaces those if `fresh`.
fn accumulate(into: Head, fresh: bool, block: mat4x4f, b: Head, owned: i32, met: i32, end: i32, lane: i32) {
  storeSquare(block, lane);
  let corner = blockCorner(lane);
  for (var column = 0; column < args.width; column += TILE) {
    let sums = mixTokens(b, met, end, column, lane);
    let remainingColumns = args.width - column - corner.y;
    for (var i = 0; i < 4; i++) {
      if (owned + corner.x + i < args.tokens && remainingColumns > 0) {
        let at = into.start + (owned + corner.x + i) * into.stride + column + corner.y;
        store_dx(at, select(load_dx(at), vec4f(), fresh) + sums[i], remainingColumns);
      }
    }
  }
}

// `role` is what the owned tokens are: QUERIES or KEYS.
fn meetAll(role: i32, head: i32, owned: i32, lane: i32) {
  let others = tokensToMeet(owned);
  let corner = blockCorner(lane);
  let own = headOfX(role, head);
  let opposite = headOfX(QUERIES + KEYS - role, head);
  var ownOutput = headOfDy(head);
  var oppositeOutput = headOfX(VALUES, head);
  if (role == KEYS) {
    ownOutput = headOfX(VALUES, head);
    oppositeOutput = headOfDy(head);
  }
  for (var met = others.x; met < others.y; met += TILE) {
    if (role == KEYS || met == others.x) {
      describeQueries(select(owned, met, role == KEYS), head, lane);
    }
    let scores = compare(own, owned, opposite, met, lane) * scoreScale();
    let dShares = compare(ownOutput, owned, oppositeOutput, met, lane);
    var shares = mat4x4f();
    var dScores = mat4x4f();
    for (var i = 0; i < 4; i++) {
      var logSum: vec4f;
      var expected: vec4f;
      var kept: vec4f;
      for (var j = 0; j < 4; j++) { // unroll
        let ownAndMet = corner + vec2i(i, j);
        let queryAndKey = select(ownAndMet, ownAndMet.yx, role == KEYS);
        let tokens = queryAndKey + select(vec2i(owned, met), vec2i(met, owned), role == KEYS);
        logSum[j] = queries[queryAndKey.x].x;
        expected[j] = queries[queryAndKey.x].y;
        kept[j] = shareFactor(tokens.x, tokens.y, head);
      }
      let isInText = isInRange(corner.y, columnsInText(owned + corner.x + i, met));
      let weights = select(vec4f(), softmaxExp(scores[i] - logSum), isInText);
      shares[i] = weights * kept;
      dScores[i] = weights * (dShares[i] * kept - expected) * scoreScale();
    }
    let fresh = met == others.x && (role == QUERIES || args.parts > 1);
    accumulate(own, fresh, dScores, opposite, owned, met, others.y, lane);
    if (role == KEYS) {
      accumulate(ownOutput, fresh, shares, oppositeOutput, owned, met, others.y, lane);
    }
  }
}

// Queries and keys that have columns of their own are given to separate workgroups.
fn run(group: i32, lane: i32) {
  let isSplit = args.parts > 1;
  let tile = select(group, group / 2, isSplit);
  let firstRole = select(QUERIES, group % 2, isSplit);
  for (var role = firstRole; role <= select(KEYS, firstRole, isSplit); role++) {
    meetAll(role, tile % args.heads, tile / args.heads * TILE, lane);
  }
}
