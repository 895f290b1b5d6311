struct Frame {
  projection: mat4x4f,
  to_shadow: mat4x4f,
  eye: vec3f,
  shadow_texel: f32,  // Metres; 0 when nothing casts a shadow.
  right: vec3f,
  focal: f32,
  down: vec3f,
  stride: u32,
  ahead: vec3f,
  plane: u32,
  to_sun: vec3f,
  floor_height: f32,
  sunlight: vec3f,
  near: f32,
  background: vec3f,
  sky_level: f32,
  fog: vec2f,         // Where it starts and where it is whole; zeros for none.
  floor_fade: vec2f,
  size: vec2u,
  probe: array<vec4f, 9>,
}

@group(0) @binding(0) var<uniform> frame: Frame;

const pi = 3.14159265;
