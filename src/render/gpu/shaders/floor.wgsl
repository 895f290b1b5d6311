// The floor of a plain world: a square round the eye.
struct FloorPoint {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
}

@vertex
fn floor_corner(@builtin(vertex_index) index: u32) -> FloorPoint {
  let corner = vec2f(vec2u(0x32u >> index, 0x2cu >> index) & vec2u(1u)) * 2.0 - 1.0;
  let ground = frame.eye.xz + corner * frame.floor_fade.y;
  let position = vec3f(ground.x, frame.floor_height, ground.y);
  return FloorPoint(frame.projection * vec4f(position, 1.0), position);
}

@fragment
fn floor_colour(point: FloorPoint) -> @location(0) vec4f {
  let up = vec3f(0.0, 1.0, 0.0);
  let sky = dot(probe_light(up, matt), vec3f(1.0)) + 1e-4;
  let sun = dot(frame.sunlight, vec3f(1.0)) * max(frame.to_sun.y, 0.0) / pi;
  // A little darker than the surround, or it would not be seen.
  let shown = 0.86 * (sky + sun * sun_share(point.position, up)) / (sky + sun);
  // It fades evenly by angle below the horizon, which goes as one over the distance.
  let nearness =
      1.0 / vec3f(max(distance(point.position.xz, frame.eye.xz), 0.01), frame.floor_fade);
  let gone = saturate((nearness.y - nearness.x) / (nearness.y - nearness.z));
  return vec4f(to_display(frame.background * mix(shown, 1.0, gone)), 1.0);
}

@fragment
fn floor_thing() -> @location(0) u32 {
  return 0u;
}
