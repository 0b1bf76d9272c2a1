fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let row = i / args.width;
  if (row >= args.rows) {
    return;
  }
  let end = offsets[row + 1];
  var sum = 0.0;
  for (var entry = offsets[row]; entry < end; entry++) {
    sum += values[entry] * table[columns[entry] * args.width + i % args.width];
  }
  y[i] = activate(sum, i);
}
