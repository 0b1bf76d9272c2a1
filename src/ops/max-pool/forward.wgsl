fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let own = i / args.width;
  if (own >= args.runs) {
    return;
  }
  let first = offsets[own];
  let end = offsets[own + 1];
  var highest = 0.0;
  for (var row = first; row < end; row++) {
    let value = x[row * args.width + i % args.width];
    highest = select(highest, value, row == first || value > highest);
  }
  y[i] = highest;
}
