fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let text = i / args.width;
  if (text >= args.texts) {
    return;
  }
  let first = offsets[text];
  let end = offsets[text + 1];
  let share = dy[i] / f32(max(1, end - first));
  for (var token = first; token < end; token++) {
    dx[token * args.width + i % args.width] = share;
  }
}
