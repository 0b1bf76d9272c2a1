// One workgroup, whose lanes share the rows out.
fn run(group: i32, lane: i32) {
  var sums = vec2f();
  for (var row = lane; row < args.rows; row += LANES) {
    let start = row * args.classes;
    var loss = -logits[start + labels[row]];
    for (var c = 0; c < args.classes; c++) {
      loss += max(logits[start + c], 0) + log(1 + softmaxExp(-abs(logits[start + c])));
    }
    sums += vec2f(weights[row] * loss, f32(weights[row] > 0 && topClass(start) == labels[row]));
  }
  let total = sumOfLanes(sums, lane, 0, 1, LANES);
  if (lane == 0) {
    tally[0] = total.x;
    tally[1] = total.y;
  }
}
