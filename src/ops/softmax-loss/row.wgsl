// The first of the highest, in the row of logits at `start`.
fn topClass(start: i32) -> i32 {
  var top = 0;
  for (var c = 1; c < args.classes; c++) {
    top = select(top, c, logits[start + c] > logits[start + top]);
  }
  return top;
}

fn denominator(start: i32, highest: f32) -> f32 {
  var sum = 0.0;
  for (var c = 0; c < args.classes; c++) {
    sum += softmaxExp(logits[start + c] - highest);
  }
  return sum;
}
