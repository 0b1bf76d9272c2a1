fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let own = i / args.width;
  if (own >= args.runs) {
    return;
  }
  let end = offsets[own + 1];
  var unclaimed = dy[i];
  for (var row = offsets[own]; row < end; row++) {
    let at = row * args.width + i % args.width;
    let share = select(0.0, unclaimed, x[at] == y[i]);
    dx[at] = share;
    unclaimed -= share;
  }
}
