// What dropout multiplies element `index` by, for a kernel with the slots `key` and `threshold`. dropout.ts defines it.
// At threshold 0 it is exactly 1, with no branch: many inlined branches take some drivers minutes to compile.
fn dropoutFactor(index: i32) -> f32 {
  var bits = bitcast<u32>(args.key) + u32(index);
  bits = (bits ^ (bits >> 16)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  bits ^= bits >> 16;
  const RANGE = 0x1000000;
  let scale = select(f32(RANGE) / f32(RANGE - args.threshold), 1.0, args.threshold == 0);
  return select(0.0, scale, i32(bits >> 8) >= args.threshold);
}
