// Shadows, fog and the light of the hour on splats. render/cpu/shading.h has the same maths.

// A `ShadingUniform`, and then the rest of a `ViewRecord`.
struct View {
  light: vec3f,
  tints: u32,
  haze: vec3f,
  vignette: f32,
  haze_colour: vec3f,
  saturation: f32,
  gain: vec3f,
  contrast: f32,
  shade: f32,
  shadow_side: f32,
  shadow_step: f32,
  in_light: u32,
  to_shadow: mat4x4f,
  blur_shares: vec2f,
  near: f32,
  flattens: u32,
  lamp_count: u32,
  lamps: array<Lamp, 32>,
  tangent: vec2f,
  corner: vec2u,  // In the atlas.
  focal: f32,
  has_sky: u32,
  background: u32,
  first_shadow: u32,
}

@group(0) @binding(8) var<storage, read> views: array<View>;
@group(0) @binding(9) var<storage, read> shadows: array<u32>;

// Each kernel sets this first.
var<private> view: u32;

const shadow_whole_within = 3.0;
const shadow_gone_at = 9.0;

// The share of its colour that shadow takes from a pixel.
fn shadow_on(pixel: vec2f, metres: f32) -> f32 {
  let shading = &views[view];
  let at = (shading.to_shadow * vec4f(pixel * metres, metres, 1.0)).xyz - vec3f(0.5, 0.5, 0.0);
  if any(at.xy < vec2f(0.0)) || any(at.xy >= vec2f(shading.shadow_side - 1.0)) {
    return 0.0;
  }
  let side = u32(shading.shadow_side);
  let first = shading.first_shadow + u32(at.y) * side + u32(at.x);
  let texels = vec4u(shadows[first], shadows[first + 1u], shadows[first + side],
                     shadows[first + side + 1u]);
  let gap = (at.z - vec4f((texels >> vec4u(8u)) & vec4u(4095u))) * shading.shadow_step;
  let share = saturate((shadow_gone_at - gap) / (shadow_gone_at - shadow_whole_within));
  let blocked = select(vec4f(0.0), vec4f(texels & vec4u(255u)) / 255.0 * share,
                       (gap > vec4f(0.0)) & (vec4f(at.z) <= vec4f(texels >> vec4u(20u))));
  let rows = mix(blocked.xz, blocked.yw, fract(at.x));
  return shading.shade * mix(rows.x, rows.y, fract(at.y)) * left_by(shading.haze, metres);
}

// `from_middle` is in widths and heights of the picture.
fn tinted(colour: vec3f, light: vec3f, metres: f32, from_middle: vec2f) -> vec3f {
  let shading = &views[view];
  let fogged = mix(shading.haze_colour, to_light(colour) * light, left_by(shading.haze, metres));
  return with_effects(to_display(fogged), from_middle, shading.gain, shading.vignette,
      shading.saturation, shading.contrast);
}
