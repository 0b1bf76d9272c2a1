fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  if (i >= args.count * args.width) {
    return;
  }
  var index = i;
  if (args.sparse != 0) {
    index = rows[i / args.width] * args.width + i % args.width;
  }
  let g = gradient[i] * select(1.0, scale[0], args.scaled != 0);
  let m = mean[index] + (1 - args.beta1) * (g - mean[index]);
  let v = square[index] + (1 - args.beta2) * (g * g - square[index]);
  value[index] = value[index] * (1 - args.decay) - args.stepSize * m / (sqrt(v) + args.epsilon);
  mean[index] = m;
  square[index] = v;
}
