// The state under its dropout mask. WGSL zeroes workgroup memory, and the padding is never written.
var<workgroup> maskedState: array<f32, PADDED_UNITS>;
var<workgroup> partialSums: array<vec4f, LANES>;

fn run(group: i32, lane: i32) {
  let direction = group % args.directions;
  let unit = i32(u32(lane) % UNITS);
  let sliceStart = u32(lane) / UNITS % SLICES * SLICE_LENGTH;
  let ownsCell = lane < UNITS;
  var resident: array<vec4f, SLICE_LENGTH>;
  for (var i = 0u; i < SLICE_LENGTH; i++) { // unroll
    resident[i] = loadGateWeights(direction, i32(sliceStart + i), unit, sliceStart + i < UNITS);
  }
  let bias = loadGateWeights(direction, UNITS, unit, ownsCell);
  for (var text = group / args.directions; text < args.texts; text += args.textStride) {
    let sequence = getSequence(text, direction);
    let mask = getMask(text, direction, unit);
    var state = CellOutput();
    for (var t = 0; t < sequence.length; t++) {
      let row = getRow(sequence, t);
      var input = Gates();
      if (ownsCell) {
        maskedState[unit] = state.h * mask;
        // Issued before the product, which hides the loads' latency.
        for (var gate = 0; gate < GATES; gate++) { // unroll
          input[gate] = projected[row * WIDTH + gate * UNITS + unit];
        }
      }
      workgroupBarrier();
      var sums = bias;
      for (var i = 0u; i < SLICE_LENGTH; i++) { // unroll
        sums = fma(vec4f(maskedState[sliceStart + i]), resident[i], sums);
      }
      partialSums[lane] = sums;
      workgroupBarrier();
      if (ownsCell) {
        var total = vec4f();
        for (var slice = 0; slice < SLICES; slice++) { // unroll
          total += partialSums[slice * UNITS + unit];
        }
        let maskedBefore = state.h * mask;
        state = stepForward(state.h, state.memory, input, Gates(total.x, total.y, total.z, total.w));
        state.saved[0] = maskedBefore;
        if (args.recording != 0) {
          for (var slot = 0; slot < SLOTS; slot++) { // unroll
            record[(row * SLOTS + slot) * UNITS + unit] = state.saved[slot];
          }
        }
      }
    }
    if (ownsCell) {
      last[(text * args.directions + direction) * UNITS + unit] = state.h;
    }
  }
}
