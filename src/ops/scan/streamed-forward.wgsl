// The state as the recurrent weights see it: under its dropout mask.
var<workgroup> seen: array<vec4f, UNITS>;

// Only the LSTM has a memory.
struct State {
  h: vec4f,
  memory: vec4f,
}

fn input(rows: vec4i, gate: i32, unit: i32) -> vec4f {
  let at = places(rows, GATES, gate, unit);
  return vec4f(projected[at.x], projected[at.y], projected[at.z], projected[at.w]);
}

fn keep(rows: vec4i, slot: i32, unit: i32, value: vec4f) {
  if (args.recording == 0) {
    return;
  }
  let at = places(rows, SLOTS, slot, unit);
  for (var i = 0; i < 4 && rows[i] >= 0; i++) {
    record[at[i]] = value[i];
  }
}

// The weights in one row from which a unit's gates are computed, each times `factor`.
fn weighted(at: i32, factor: vec4f) -> mat4x4f {
  var gates = mat4x4f();
  gates[0] = factor * weights[at];
  if (GATES > 1) {
    gates[1] = factor * weights[at + UNITS];
    gates[2] = factor * weights[at + 2 * UNITS];
  }
  if (CELL == LSTM) {
    gates[3] = factor * weights[at + 3 * UNITS];
  }
  return gates;
}

// The state's projection onto a unit's gates.
fn project(sequences: SequenceGroup, unit: i32) -> mat4x4f {
  var gates = weighted(weightRow(sequences.direction, UNITS) + unit, vec4f(1));
  for (var k = 0; k < UNITS; k++) {
    gates += weighted(weightRow(sequences.direction, k) + unit, seen[k]);
  }
  return gates;
}

fn advance(before: State, recurrent: mat4x4f, rows: vec4i, unit: i32) -> State {
  var inputs = Gates();
  for (var gate = 0; gate < GATES; gate++) { // unroll
    inputs[gate] = input(rows, gate, unit);
  }
  var output = stepForward(before.h, before.memory, inputs, Gates(recurrent[0], recurrent[1], recurrent[2], recurrent[3]));
  output.saved[0] = seen[unit];
  for (var slot = 0; slot < SLOTS; slot++) { // unroll
    keep(rows, slot, unit, output.saved[slot]);
  }
  return State(output.h, output.memory);
}

fn run(group: i32, lane: i32) {
  let sequences = getSequenceGroup(group);
  var states: array<State, UNITS_PER_LANE>;
  for (var t = 0; t < sequences.lengths.x; t++) {
    let rows = rowsAtStep(sequences, t);
    for (var unit = lane; unit < UNITS; unit += LANES) {
      let before = states[unit / LANES];
      let after = advance(before, project(sequences, unit), rows, unit);
      states[unit / LANES] = State(select(before.h, after.h, rows >= vec4i()), after.memory);
    }
    workgroupBarrier();
    for (var unit = lane; unit < UNITS; unit += LANES) {
      seen[unit] = states[unit / LANES].h * maskOf(sequences, unit);
    }
    workgroupBarrier();
  }
  let rows = lastRows(sequences);
  for (var unit = lane; unit < UNITS; unit += LANES) {
    for (var i = 0; i < 4 && rows[i] >= 0; i++) {
      last[rows[i] * UNITS + unit] = states[unit / LANES].h[i];
    }
  }
}
