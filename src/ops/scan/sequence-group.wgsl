// The streamed scan, for any number of units: a workgroup runs one direction of four texts of like length, and reads
// the recurrent weights from storage at each step. Each vector has a component for each text, so a weight is loaded
// once for all four. A lane owns the units `lane`, `lane + LANES` and so on.

const UNITS_PER_LANE = (UNITS + LANES - 1) / LANES;

struct SequenceGroup {
  direction: i32,
  // -1 where the batch has run out.
  texts: vec4i,
  starts: vec4i,
  // The longest comes first.
  lengths: vec4i,
}

fn getSequenceGroup(group: i32) -> SequenceGroup {
  var sequences = SequenceGroup(group % args.directions, vec4i(-1), vec4i(), vec4i());
  let first = group / args.directions * 4;
  for (var i = 0; i < min(4, args.texts - first); i++) {
    let text = byLength[first + i];
    sequences.texts[i] = text;
    sequences.starts[i] = offsets[text];
    sequences.lengths[i] = offsets[text + 1] - offsets[text];
  }
  return sequences;
}

// The rows, in [N, D], of the tokens read at step t; -1 for a text that is not so long.
fn rowsAtStep(sequences: SequenceGroup, t: i32) -> vec4i {
  let tokens = sequences.starts + select(vec4i(t), sequences.lengths - 1 - t, sequences.direction == 1);
  return select(vec4i(-1), tokens * args.directions + sequences.direction, vec4i(t) < sequences.lengths);
}

// The rows, in [B, D], of the last states; negative where there is no text.
fn lastRows(sequences: SequenceGroup) -> vec4i {
  return sequences.texts * args.directions + sequences.direction;
}

// Where the rows, of `blocks` blocks of UNITS numbers, have a unit. A missing row stands on row 0, for reading only.
fn places(rows: vec4i, blocks: i32, block: i32, unit: i32) -> vec4i {
  return (max(rows, vec4i()) * blocks + block) * UNITS + unit;
}

fn maskOf(sequences: SequenceGroup, unit: i32) -> vec4f {
  let at = (sequences.direction * args.texts + sequences.texts) * UNITS + unit;
  return vec4f(dropoutFactor(at.x), dropoutFactor(at.y), dropoutFactor(at.z), dropoutFactor(at.w));
}
