// Adds the bias to four sums of a row, applies ReLU and dropout, and stores them. With a fused activation function,
// CURVE, it also stores that function's values.
fn applyEpilogue(sums: vec4f, row: i32, column: i32) {
  let index = row * args.outputs + column;
  var values = sums + load_weights(args.inputs * args.outputs + column);
  if (HAS_ACTIVATION) {
    for (var j = 0; j < 4; j++) { // unroll
      values[j] = activate(values[j], index + j);
    }
  }
  store_y(index, values, args.outputs - column);
  if (CURVE >= 0) {
    for (var j = 0; j < 4; j++) { // unroll
      values[j] = curveAt(values[j], CURVE).x;
    }
    store_activated(index, values, args.outputs - column);
  }
}
