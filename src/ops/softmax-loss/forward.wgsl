// One workgroup, whose lanes share the rows out.
fn run(group: i32, lane: i32) {
  var sums = vec2f();
  for (var row = lane; row < args.rows; row += LANES) {
    let start = row * args.classes;
    let top = topClass(start);
    let highest = logits[start + top];
    let loss = highest - logits[start + labels[row]] + log(denominator(start, highest));
    sums += vec2f(weights[row] * loss, f32(weights[row] > 0 && top == labels[row]));
  }
  let total = sumOfLanes(sums, lane, 0, 1, LANES);
  if (lane == 0) {
    tally[0] = total.x;
    tally[1] = total.y;
  }
}
