fn run(group: i32, lane: i32) {
  let row = group * TEAM_COUNT + lane / TEAM;
  let start = row * args.width;
  let columns = columnsOf(row);
  var sum = 0.0;
  for (var c = lane % TEAM; c < columns; c += TEAM) {
    sum += x[start + c] + residual[start + c];
  }
  let mean = rowMean(vec2f(sum), lane).x;
  var squares = 0.0;
  for (var c = lane % TEAM; c < columns; c += TEAM) {
    let centred = x[start + c] + residual[start + c] - mean;
    squares += centred * centred;
  }
  let scale = inverseSqrt(rowMean(vec2f(squares), lane).x + args.epsilon);
  for (var c = lane % TEAM; c < columns; c += TEAM) {
    let value = (x[start + c] + residual[start + c] - mean) * scale;
    normalised[start + c] = value;
    y[start + c] = value * weights[c] + weights[args.width + c];
  }
  if (lane % TEAM == 0 && row < args.rows) {
    scales[row] = scale;
  }
}
