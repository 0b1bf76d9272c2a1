fn sumOfTeam(value: vec2f, lane: i32) -> vec2f {
  return sumOfLanes(value, lane, lane - lane % TEAM, 1, TEAM);
}
