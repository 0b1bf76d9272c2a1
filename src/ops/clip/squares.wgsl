fn run(group: i32, lane: i32) {
  let stride = args.parts * LANES;
  var squares = vec4f();
  // Four independent loads an iteration keep the memory busy with few workgroups.
  for (var first = group * LANES + lane; first < args.size; first += 4 * stride) {
    let indices = first + vec4i(0, 1, 2, 3) * stride;
    let clamped = min(indices, vec4i(args.size - 1));
    let values = vec4f(x[clamped.x], x[clamped.y], x[clamped.z], x[clamped.w]);
    squares += select(vec4f(), values * values, indices == clamped);
  }
  // Only lane 0 needs the total, so the others add no terms.
  let total = sumOfLanes(vec2f(dot(squares, vec4f(1))), lane, 0, 1, select(0, LANES, lane == 0)).x;
  if (lane == 0) {
    sums[group] += total;
  }
}
