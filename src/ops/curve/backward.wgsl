fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  if (i < args.size) {
    dx[i] = dy[i] * curveAt(x[i], args.curve).y;
  }
}
