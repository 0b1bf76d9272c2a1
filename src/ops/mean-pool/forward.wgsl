fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let text = i / args.width;
  if (text >= args.texts) {
    return;
  }
  let first = offsets[text];
  let end = offsets[text + 1];
  var sum = 0.0;
  for (var token = first; token < end; token++) {
    sum += x[token * args.width + i % args.width];
  }
  y[i] = sum / f32(max(1, end - first));
}
