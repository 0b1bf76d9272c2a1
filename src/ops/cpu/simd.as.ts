// What every SIMD kernel shares. A kernel's first argument is its thread's scratch area; the others follow its slots.
// Pointers are byte addresses; sizes and strides count floats. Reading past a row's end is harmless, writing is not.

export function at(pointer: usize, index: i32): usize {
  return pointer + (usize(index) << 2);
}

export function intAt(pointer: usize, index: i32): i32 {
  return load<i32>(at(pointer, index));
}

export function vectorAt(pointer: usize, index: i32): v128 {
  return v128.load(at(pointer, index));
}

export function roundUp(value: i32, multiple: i32): i32 {
  return (value + multiple - 1) & -multiple;
}

/** Stores the lanes that lie within a row of `width`, from its column `column`. */
export function storeInRow(row: usize, column: i32, width: i32, value: v128): void {
  const pointer = at(row, column);
  const lanes = width - column;
  if (lanes >= 4) {
    v128.store(pointer, value);
  } else {
    if (lanes > 0) v128.store_lane<f32>(pointer, value, 0);
    if (lanes > 1) v128.store_lane<f32>(pointer, value, 1, 4);
    if (lanes > 2) v128.store_lane<f32>(pointer, value, 2, 8);
  }
}

/** Replaces the lanes that lie beyond a row of `width` by `filler`. */
export function withinRow(value: v128, column: i32, width: i32, filler: v128): v128 {
  if (width - column >= 4) return value;
  return v128.bitselect(value, filler, i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(width - column)));
}

/**
 * Loads `rows` rows of `width` floats into the cache. WebAssembly has no prefetch instruction, but a loop of one load
 * per cache line overlaps many misses. The store to `sink` keeps the compiler from removing the loads.
 */
export function prefetchRows(sink: usize, row: usize, stride: i32, rows: i32, width: i32): void {
  let bits = 0;
  for (let r = 0; r < rows; r++) {
    for (let line = row & ~63, end = at(row, width); line < end; line += 64) bits ^= load<i32>(line);
    row = at(row, stride);
  }
  store<i32>(sink, bits);
}

export function zero(): v128 {
  return f32x4.splat(0);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** a × b + c. */
export function madd(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, c);
  return add(mul(a, b), c);
}

export function sumLanes(x: v128): f32 {
  const pairs = add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function maxLanes(x: v128): f32 {
  const pairs = f32x4.pmax(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0);
}

/** Zeroes what is about to become denormal, as some processors take a hundred times longer over those. */
export function flushTiny(x: v128): v128 {
  return v128.andnot(x, f32x4.lt(f32x4.abs(x), f32x4.splat(1e-25)));
}

/** What dropout multiplies a kept element by. */
export function getDropoutScale(threshold: i32): f32 {
  return f32(1 << 24) / f32((1 << 24) - threshold);
}

/** What dropout multiplies the four elements from `index` by. dropout.ts defines it. */
export function dropoutFactors(key: i32, threshold: i32, index: i32): v128 {
  let x = i32x4.add(i32x4.splat(key + index), i32x4(0, 1, 2, 3));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 16)), i32x4.splat(0x7feb352d));
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(0x846ca68b));
  x = v128.xor(x, i32x4.shr_u(x, 16));
  const dropped = i32x4.gt_s(i32x4.splat(threshold), i32x4.shr_u(x, 8));
  return v128.andnot(f32x4.splat(getDropoutScale(threshold)), dropped);
}

/** The dropout factors for a row that starts at `index`, for kernels that use a mask many times. */
export function fillDropoutRow(row: usize, width: i32, key: i32, threshold: i32, index: i32): void {
  for (let c = 0; c < width; c += 4) {
    v128.store(at(row, c), threshold ? dropoutFactors(key, threshold, index + c) : f32x4.splat(1));
  }
}
