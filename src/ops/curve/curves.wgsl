// A curve's value (x) and slope (y). simd.as.ts names the formulas.
fn curveAt(z: f32, curve: i32) -> vec2f {
  switch curve {
    case 0: {
      let height = softmaxExp(-0.5 * z * z);
      let t = 1 / (1 + 0.2316419 * abs(z));
      let tail = height * t * (0.127414796 + t * (-0.142248368 + t * (0.710706871 + t * (-0.726576013 + t * 0.530702715))));
      let share = select(1 - tail, tail, z < 0);
      return vec2f(z * share, share + 0.39894228 * z * height);
    }
    case 1: {
      let share = sigmoid(z * (1.59576912 + 0.0713548163 * z * z));
      return vec2f(z * share, share + z * sigmoidSlope(share) * (1.59576912 + 3 * 0.0713548163 * z * z));
    }
    case 2: {
      let value = safeTanh(z);
      return vec2f(value, tanhSlope(value));
    }
    default: { return select(vec2f(), vec2f(z, 1), z > 0); }
  }
}
