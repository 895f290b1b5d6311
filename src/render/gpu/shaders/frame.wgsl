struct Frame {
  projection: mat4x4f,
  to_shadow: mat4x4f,
  eye: vec3f,
  shadow_texel: f32,  // Metres; 0 when nothing casts a shadow.
  right: vec3f,
  focal: f32,
  down: vec3f,
  shadow_cell: u32,  // Shadow maps share a square atlas, row by row.
  ahead: vec3f,
  shadow_columns: u32,
  to_sun: vec3f,
  floor_height: f32,
  sunlight: vec3f,
  near: f32,
  background: vec3f,
  sky_level: f32,
  fog: vec2f,         // Where it starts and where it is whole; zeros for none.
  floor_fade: vec2f,
  size: vec2u,
  corner: vec2u,  // Of this view, in the atlas.
  probe: array<vec4f, 9>,
  haze: vec3f,  // The members of `Fog`: start, rate and density.
  lamp_count: u32,
  haze_colour: vec3f,
  saturation: f32,
  gain: vec3f,  // On display values.
  contrast: f32,
  zenith: vec3f,
  vignette: f32,
  horizon: vec3f,
  stars: f32,
  sky_shares: vec3f,  // The panorama's, the second panorama's and the colours'.
  moon: f32,
  lamps: array<Lamp, 32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

const pi = 3.14159265;

fn in_picture(clip: vec4f) -> vec2f {
  return clip.xy - vec2f(frame.corner);
}

fn haze_at(metres: f32) -> f32 {
  return 1.0 - left_by(frame.haze, metres);
}

fn graded(colour: vec3f, pixel: vec2f) -> vec3f {
  return saturate(with_effects(colour, pixel / vec2f(frame.size) - 0.5, frame.gain, frame.vignette,
      frame.saturation, frame.contrast));
}
