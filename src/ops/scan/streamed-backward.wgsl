// One gate's gradient for every unit. All the gates of 512 units would not fit.
var<workgroup> dGate: array<vec4f, UNITS>;
var<workgroup> exchange: array<mat4x4f, LANES>;

fn loadActivations(rows: vec4i, unit: i32) -> SavedActivations {
  var saved = SavedActivations();
  for (var slot = 0; slot < SLOTS; slot++) { // unroll
    let at = places(rows, SLOTS, slot, unit);
    saved[slot] = vec4f(record[at.x], record[at.y], record[at.z], record[at.w]);
  }
  return saved;
}

fn storeStep(taken: CellGradients, rows: vec4i, unit: i32) {
  for (var gate = 0; gate < GATES; gate++) {
    let at = places(rows, GATES, gate, unit);
    for (var i = 0; i < 4 && rows[i] >= 0; i++) {
      dProjected[at[i]] = taken.dInput[gate][i];
      if (CELL == GRU) {
        dRecurrent[at[i]] = taken.dState[gate][i];
      }
    }
  }
}

// Going backwards, a unit needs a row of the weights. So that neighbouring lanes read neighbouring numbers, four lanes
// share their four rows, and each takes every fourth column. This is a lane's part of the four sums, for one gate.
fn partialSums(sequences: SequenceGroup, gate: i32, unit: i32) -> mat4x4f {
  let units = min(unit - unit % 4 + vec4i(0, 1, 2, 3), vec4i(UNITS - 1));
  let starts = weightRow(sequences.direction, 0) + units * WIDTH + gate * UNITS;
  var sums = mat4x4f();
  for (var column = unit % 4; column < UNITS; column += 4) {
    let d = dGate[column];
    let at = starts + column;
    sums += mat4x4f(d * weights[at.x], d * weights[at.y], d * weights[at.z], d * weights[at.w]);
  }
  return sums;
}

// The whole sum for the lane's own row. All lanes must call it together.
fn collect(sums: mat4x4f, lane: i32) -> vec4f {
  exchange[lane] = sums;
  workgroupBarrier();
  let own = lane % 4;
  let first = lane - own;
  let sum = exchange[first][own] + exchange[first + 1][own] + exchange[first + 2][own] + exchange[first + 3][own];
  workgroupBarrier();
  return sum;
}

fn run(group: i32, lane: i32) {
  let sequences = getSequenceGroup(group);
  var dh: array<vec4f, UNITS_PER_LANE>;
  var steps: array<CellGradients, UNITS_PER_LANE>;
  for (var t = sequences.lengths.x - 1; t >= 0; t--) {
    let rows = rowsAtStep(sequences, t);
    // Until the scan reaches a text's last token, all of that text's gradients are zero.
    let ending = sequences.lengths == vec4i(t + 1);
    for (var unit = lane; unit < UNITS; unit += LANES) {
      let at = places(lastRows(sequences), 1, 0, unit);
      let arriving = select(dh[unit / LANES], vec4f(dLast[at.x], dLast[at.y], dLast[at.z], dLast[at.w]), ending);
      let taken = stepBackward(arriving, steps[unit / LANES].carry, loadActivations(rows, unit));
      storeStep(taken, rows, unit);
      steps[unit / LANES] = taken;
    }
    if (t == 0) {
      break;
    }
    var sums = array<mat4x4f, UNITS_PER_LANE>();
    for (var gate = 0; gate < GATES; gate++) {
      for (var unit = lane; unit < UNITS; unit += LANES) {
        dGate[unit] = steps[unit / LANES].dState[gate];
      }
      workgroupBarrier();
      for (var n = 0; n < UNITS_PER_LANE; n++) {
        sums[n] += partialSums(sequences, gate, n * LANES + lane);
      }
      workgroupBarrier();
    }
    for (var n = 0; n < UNITS_PER_LANE; n++) {
      dh[n] = collect(sums[n], lane) * maskOf(sequences, n * LANES + lane);
    }
  }
}
