fn maskOf(token: i32, channel: i32) -> f32 {
  if (args.threshold == 0) {
    return 1.0;
  }
  return dropoutFactor(textOf[token] * args.width + channel);
}
