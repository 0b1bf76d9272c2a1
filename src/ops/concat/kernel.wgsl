fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let row = i / args.width;
  let column = i % args.width;
  if (row < args.rows) {
    to[row * args.toStride + args.toStart + column] = source[row * args.sourceStride + args.sourceStart + column];
  }
}
