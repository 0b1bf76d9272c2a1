// The first workgroups each sum TEAM_COUNT of the weights' columns over all rows; the rest take rows of dx.

fn weightGradient(column: i32, lane: i32) {
  let rows = select(0, args.rows, column < args.width);
  var sums = vec2f();
  for (var row = lane / TEAM_COUNT; row < rows; row += TEAM) {
    let at = row * args.width + column;
    sums += dy[at] * vec2f(normalised[at], 1);
  }
  let total = sumOfLanes(sums, lane, lane % TEAM_COUNT, TEAM_COUNT, TEAM);
  if (lane < TEAM_COUNT && column < args.width) {
    dWeights[column] = total.x;
    dWeights[args.width + column] = total.y;
  }
}

fn inputGradient(row: i32, lane: i32) {
  let start = row * args.width;
  let columns = columnsOf(row);
  var sums = vec2f();
  for (var c = lane % TEAM; c < columns; c += TEAM) {
    sums += dy[start + c] * weights[c] * vec2f(normalised[start + c], 1);
  }
  let means = rowMean(sums, lane);
  for (var c = lane % TEAM; c < columns; c += TEAM) {
    dx[start + c] = (dy[start + c] * weights[c] - normalised[start + c] * means.x - means.y) * scales[row];
  }
}

fn run(group: i32, lane: i32) {
  let columnGroups = (args.width + TEAM_COUNT - 1) / TEAM_COUNT;
  if (group < columnGroups) {
    weightGradient(group * TEAM_COUNT + lane % TEAM_COUNT, lane);
  } else {
    inputGradient((group - columnGroups) * TEAM_COUNT + lane / TEAM, lane);
  }
}
