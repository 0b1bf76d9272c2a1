// WGSL leaves overflow undefined, and some GPUs turn tanh(50) into NaN. These stop where floats have long saturated.

// e^x for a softmax, whose x is at most 0 but for rounding.
fn softmaxExp(x: Real) -> Real {
  return exp(clamp(x, Real(-80), Real(1)));
}

fn sigmoid(x: Real) -> Real {
  return 1 / (1 + exp(-clamp(x, Real(-40), Real(40))));
}

fn safeTanh(x: Real) -> Real {
  return 2 * sigmoid(2 * x) - 1;
}

// The slopes, from the functions' values.

fn sigmoidSlope(y: Real) -> Real {
  return y - y * y;
}

fn tanhSlope(y: Real) -> Real {
  return 1 - y * y;
}
