// A butterfly sum within MIN_SUBGROUP_SIZE lanes, the least that this adapter's subgroups can have, and then one
// through workgroup memory if a team is wider than that.
fn sumOfTeam(value: vec2f, lane: i32) -> vec2f {
  const SPAN = min(TEAM, MIN_SUBGROUP_SIZE);
  var sum = value;
  for (var mask = 1u; mask < SPAN; mask *= 2) {
    sum += subgroupShuffleXor(sum, mask);
  }
  if (SPAN == TEAM) {
    return sum;
  }
  return sumOfLanes(sum, lane, lane - lane % TEAM, SPAN, TEAM / SPAN);
}
