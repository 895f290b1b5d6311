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
  shadow_texel: f32,
  shadow_depth: f32,
}

@group(0) @binding(8) var<uniform> shading: Shading;
@group(0) @binding(9) var shadow_map: texture_depth_2d;

const shadow_whole_within = 3.0;
const shadow_gone_at = 9.0;

// `at` is in texels and depth, and `size` in metres.
fn shadowed(at: vec3f, size: f32) -> f32 {
  let reach = max(0.5 * size / shading.shadow_texel, 0.7);
  var sum = 0.0;
  for (var tap = 0u; tap < 4u; tap++) {
    let texel = at.xy + reach * (vec2f(vec2u(tap % 2u, tap / 2u)) * 2.0 - 1.0);
    if all(texel >= vec2f(0.0)) && all(texel < vec2f(shading.shadow_side)) {
      let depth = textureLoad(shadow_map, vec2u(texel), 0);
      let gap = (at.z - depth) * shading.shadow_depth;
      if depth < 1.0 && gap > 0.0 {
        sum += saturate((shadow_gone_at - gap) / (shadow_gone_at - shadow_whole_within));
      }
    }
  }
  return 1.0 - shading.shade * sum / 4.0;
}

// `from_middle` is in widths and heights of the picture.
fn tinted(colour: vec3f, light: vec3f, metres: f32, from_middle: vec2f) -> vec3f {
  let thickness = metres * shading.haze.z;
  let clear = saturate(1.0 - (metres - shading.haze.x) * shading.haze.y) * exp(-thickness * thickness);
  let fogged = to_display(mix(shading.haze_colour, to_light(colour) * light, clear));
  let exposed = fogged * shading.gain * (1.0 - 2.0 * shading.vignette * min(dot(from_middle, from_middle), 0.5));
  let grey = vec3f(dot(exposed, vec3f(0.299, 0.587, 0.114)));
  return mix(vec3f(0.5), mix(grey, exposed, shading.saturation), shading.contrast);
}
