// The gradient of each unit's gates. WGSL zeroes workgroup memory, and the padding is never written.
var<workgroup> dGates: array<vec4f, PADDED_UNITS>;
var<workgroup> partialSums: array<f32, LANES>;

fn loadActivations(sequence: Sequence, t: i32, unit: i32, ownsCell: bool) -> SavedActivations {
  var saved = SavedActivations();
  if (ownsCell && t >= 0) {
    for (var slot = 0; slot < SLOTS; slot++) { // unroll
      saved[slot] = record[(getRow(sequence, t) * SLOTS + slot) * UNITS + unit];
    }
  }
  return saved;
}

fn run(group: i32, lane: i32) {
  let direction = group % args.directions;
  let unit = i32(u32(lane) % UNITS);
  let sliceStart = u32(lane) / UNITS % SLICES * SLICE_LENGTH;
  let ownsCell = lane < UNITS;
  var resident: array<vec4f, SLICE_LENGTH>;
  for (var i = 0u; i < SLICE_LENGTH; i++) { // unroll
    resident[i] = loadGateWeights(direction, unit, i32(sliceStart + i), sliceStart + i < UNITS);
  }
  for (var text = group / args.directions; text < args.texts; text += args.textStride) {
    let sequence = getSequence(text, direction);
    let mask = getMask(text, direction, unit);
    var dh = dLast[(text * args.directions + direction) * UNITS + unit];
    var carry = 0.0;
    var saved = loadActivations(sequence, sequence.length - 1, unit, ownsCell);
    for (var t = sequence.length - 1; t >= 0; t--) {
      if (ownsCell) {
        let gradients = stepBackward(dh, carry, saved);
        carry = gradients.carry;
        dGates[unit] = vec4f(gradients.dState[0], gradients.dState[1], gradients.dState[2], gradients.dState[3]);
        for (var gate = 0; gate < GATES; gate++) { // unroll
          let index = getRow(sequence, t) * WIDTH + gate * UNITS + unit;
          dProjected[index] = gradients.dInput[gate];
          if (CELL == GRU) {
            dRecurrent[index] = gradients.dState[gate];
          }
        }
      }
      // Issued before the product, which hides the loads' latency.
      saved = loadActivations(sequence, t - 1, unit, ownsCell);
      workgroupBarrier();
      var sums = vec4f();
      for (var i = 0u; i < SLICE_LENGTH; i++) { // unroll
        sums = fma(dGates[sliceStart + i], resident[i], sums);
      }
      partialSums[lane] = dot(sums, vec4f(1));
      workgroupBarrier();
      if (ownsCell) {
        var total = 0.0;
        for (var slice = 0; slice < SLICES; slice++) { // unroll
          total += partialSums[slice * UNITS + unit];
        }
        dh = total * mask;
      }
    }
  }
}
