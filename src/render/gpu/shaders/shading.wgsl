// Shadows, fog and the light of the hour on splats. render/cpu/shading.h has the same maths.

struct Shading {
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
  shadow_blur: f32,
  shadow_depth: f32,
  to_shadow: mat4x4f,
  in_light: u32,
}

@group(0) @binding(8) var<uniform> shading: Shading;
@group(0) @binding(9) var shadow_map: texture_depth_2d;

const shadow_whole_within = 3.0;
const shadow_gone_at = 9.0;

// The share of its colour that shadow takes from a pixel.
fn shadow_on(pixel: vec2f, metres: f32) -> f32 {
  let at = (shading.to_shadow * vec4f(pixel * metres, metres, 1.0)).xyz;
  var offset = vec2f(-1.0, -0.4) * shading.shadow_blur;
  var sum = 0.0;
  for (var tap = 0u; tap < 4u; tap++) {
    let texel = at.xy + offset;
    offset = vec2f(-offset.y, offset.x);
    if all(texel >= vec2f(0.0)) && all(texel < vec2f(shading.shadow_side)) {
      let depth = textureLoad(shadow_map, vec2u(texel), 0);
      let gap = (at.z - depth) * shading.shadow_depth;
      if depth < 1.0 && gap > 0.0 {
        sum += saturate((shadow_gone_at - gap) / (shadow_gone_at - shadow_whole_within));
      }
    }
  }
  return shading.shade * sum / 4.0 * left_by(shading.haze, metres);
}

// `from_middle` is in widths and heights of the picture.
fn tinted(colour: vec3f, light: vec3f, metres: f32, from_middle: vec2f) -> vec3f {
  let fogged = mix(shading.haze_colour, to_light(colour) * light, left_by(shading.haze, metres));
  return with_effects(to_display(fogged), from_middle, shading.gain, shading.vignette,
      shading.saturation, shading.contrast);
}
