fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  if (i < args.size) {
    y[i] = a[i] + b[i];
  }
}
