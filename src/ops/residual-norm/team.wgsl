// A workgroup is TEAM_COUNT teams of TEAM lanes. A team takes one row, and each of its lanes every TEAM-th column.

const TEAM_COUNT = LANES / TEAM;

fn rowMean(sums: vec2f, lane: i32) -> vec2f {
  return sumOfTeam(sums, lane) / f32(args.width);
}

// A team beyond the last row must still reach the barriers, so it is given a row with no columns.
fn columnsOf(row: i32) -> i32 {
  return select(0, args.width, row < args.rows);
}
