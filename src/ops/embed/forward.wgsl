fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let token = i / args.width;
  let channel = i % args.width;
  if (token < args.rows) {
    y[i] = table[ids[token] * args.width + channel] * maskOf(token, channel);
  }
}
