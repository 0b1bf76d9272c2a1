var<workgroup> terms: array<vec2f, LANES>;

// Adds the values of `count` lanes, `stride` apart from `first`, in a fixed order. All lanes must call it together.
fn sumOfLanes(value: vec2f, lane: i32, first: i32, stride: i32, count: i32) -> vec2f {
  terms[lane] = value;
  workgroupBarrier();
  var sum = vec2f();
  for (var i = 0; i < count; i++) {
    sum += terms[first + i * stride];
  }
  workgroupBarrier();
  return sum;
}
