fn run(group: i32, lane: i32) {
  let i = group * LANES + lane;
  let row = i / args.width;
  let channel = i % args.width;
  if (row >= args.rows) {
    return;
  }
  let end = offsets[row + 1];
  var sum = 0.0;
  for (var member = offsets[row]; member < end; member++) {
    let token = members[member];
    sum += dy[token * args.width + channel] * maskOf(token, channel);
  }
  dTable[i] = sum;
}
