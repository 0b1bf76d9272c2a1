fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  if (i < args.size) {
    dz[i] = select(dy[i], 0.0, args.relu != 0 && y[i] <= 0) * dropoutFactor(i);
  }
}
