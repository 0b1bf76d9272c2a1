// ReLU and dropout for the element at a flat index.
fn activate(z: f32, index: i32) -> f32 {
  return select(z, 0.0, args.relu != 0 && z < 0) * dropoutFactor(index);
}
