// The second pass of split-K: adds the splits' partial gradients in a fixed order.
fn run(group: i32, lane: i32) {
  let index = group * LANES + lane;
  if (index >= args.size) {
    return;
  }
  var sum = 0.0;
  for (var split = 0; split < args.splitCount; split++) {
    sum += partials[split * args.size + index];
  }
  total[index] = sum;
}
