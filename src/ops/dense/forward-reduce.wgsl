// The second pass of split-K. x holds the partial sums, and a lane adds four columns of them in a fixed order.
fn run(group: i32, lane: i32) {
  let quadsPerRow = (args.outputs + 3) / 4;
  let row = (group * LANES + lane) / quadsPerRow;
  let column = (group * LANES + lane) % quadsPerRow * 4;
  if (row >= args.rows) {
    return;
  }
  var sums = vec4f();
  for (var split = 0; split < args.splitCount; split++) {
    sums += load_x((split * args.rows + row) * args.outputs + column);
  }
  applyEpilogue(sums, row, column);
}
