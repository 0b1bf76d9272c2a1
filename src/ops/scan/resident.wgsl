// The resident scan: a workgroup keeps one direction's recurrent weights in its lanes' registers, and runs its texts
// one after another. Each unit has SLICES lanes, and each of those sums SLICE_LENGTH terms of the unit's product.
// The lanes of slice 0 also compute the cell.

// Units padded to whole slices. The padding's weights are zero.
const PADDED_UNITS = SLICES * SLICE_LENGTH;

struct Sequence {
  start: i32,
  length: i32,
  direction: i32,
}

fn getSequence(text: i32, direction: i32) -> Sequence {
  return Sequence(offsets[text], offsets[text + 1] - offsets[text], direction);
}

// The row, in [N, D], of the token that is read at step t.
fn getRow(sequence: Sequence, t: i32) -> i32 {
  let token = sequence.start + select(t, sequence.length - 1 - t, sequence.direction == 1);
  return token * args.directions + sequence.direction;
}

fn getMask(text: i32, direction: i32, unit: i32) -> f32 {
  return dropoutFactor((direction * args.texts + text) * UNITS + unit);
}

// The weights from one unit of the state to each gate of another, or with `row` UNITS the biases.
fn loadGateWeights(direction: i32, row: i32, unit: i32, isPresent: bool) -> vec4f {
  var gates = vec4f();
  if (isPresent) {
    for (var gate = 0; gate < GATES; gate++) { // unroll
      gates[gate] = weights[weightRow(direction, row) + gate * UNITS + unit];
    }
  }
  return gates;
}
