fn run(group: i32, lane: i32) {
  let row = group * LANES + lane;
  if (row >= args.rows) {
    return;
  }
  let start = row * args.classes;
  let highest = logits[start + topClass(start)];
  let sum = denominator(start, highest);
  for (var c = 0; c < args.classes; c++) {
    let probability = softmaxExp(logits[start + c] - highest) / sum;
    dLogits[start + c] = (probability - f32(c == labels[row])) * weights[row] * dTally[0];
  }
}
