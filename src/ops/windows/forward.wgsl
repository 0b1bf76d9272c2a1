fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let token = i / (args.span * args.width);
  if (token >= args.tokens) {
    return;
  }
  let text = textOf[token];
  let neighbour = token + (i / args.width) % args.span - args.before;
  var value = 0.0;
  if (neighbour >= offsets[text] && neighbour < offsets[text + 1]) {
    value = x[neighbour * args.width + i % args.width];
  }
  y[i] = value;
}
