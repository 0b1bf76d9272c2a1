fn run(group: i32, lane: i32) {
  var sum = 0.0;
  for (var part = lane; part < args.parts; part += LANES) {
    sum += sums[part];
  }
  let total = sumOfLanes(vec2f(sum), lane, 0, 1, LANES).x;
  if (lane == 0) {
    scale[0] = args.limit / max(sqrt(total), args.limit);
  }
}
