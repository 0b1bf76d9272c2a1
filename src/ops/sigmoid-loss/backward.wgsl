fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let row = i / args.classes;
  if (row < args.rows) {
    dLogits[i] = (sigmoid(logits[i]) - f32(i % args.classes == labels[row])) * weights[row] * dTally[0];
  }
}
