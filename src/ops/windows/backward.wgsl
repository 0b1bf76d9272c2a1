fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let token = i / args.width;
  if (token >= args.tokens) {
    return;
  }
  let text = textOf[token];
  let end = min(offsets[text + 1], token + args.before + 1);
  var sum = 0.0;
  for (var holder = max(offsets[text], token + args.before - args.span + 1); holder < end; holder++) {
    sum += dy[(holder * args.span + token + args.before - holder) * args.width + i % args.width];
  }
  dx[i] = sum;
}
