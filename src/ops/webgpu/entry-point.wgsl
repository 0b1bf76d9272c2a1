// Every kernel's entry point. One axis holds only 65,535 workgroups, so they come as a grid and are numbered here.
@compute @workgroup_size(LANES)
fn main(
  @builtin(workgroup_id) place: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let group = args.firstGroup + i32(place.y * grid.x + place.x);
  if (group < args.endGroup) {
    run(group, i32(lane));
  }
}
