fn to_display(light: vec3f) -> vec3f {
  let curved = 1.055 * pow(max(light, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
  return select(curved, light * 12.92, light < vec3f(0.0031308));
}

fn to_light(shown: vec3f) -> vec3f {
  let curved = pow((max(shown, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4));
  return select(curved, shown / 12.92, shown < vec3f(0.04045));
}

// The share of a thing at this distance that fog leaves. `haze` is its start, rate and density.
fn left_by(haze: vec3f, metres: f32) -> f32 {
  let thickness = metres * haze.z;
  return saturate(1.0 - (metres - haze.x) * haze.y) * exp(-thickness * thickness);
}

// A camera's effects, on display values. `from_middle` is in widths and heights of the picture.
fn with_effects(colour: vec3f, from_middle: vec2f, gain: vec3f, vignette: f32, saturation: f32,
    contrast: f32) -> vec3f {
  let exposed = colour * gain * (1.0 - 2.0 * vignette * min(dot(from_middle, from_middle), 0.5));
  let grey = vec3f(dot(exposed, vec3f(0.299, 0.587, 0.114)));
  return mix(vec3f(0.5), mix(grey, exposed, saturation), contrast);
}

struct Lamp {
  position: vec3f,
  range: f32,  // 0 for a sun, and negative if its light falls with the square of the distance.
  light: vec3f,
  cos_outer: f32,
  direction: vec3f,
  cos_inner: f32,
}

// The direction to a lamp, and the share of its light that reaches a point.
fn lamp_reach(lamp: Lamp, point: vec3f) -> vec4f {
  if lamp.range == 0.0 {
    return vec4f(-lamp.direction, 1.0);
  }
  let away = max(distance(lamp.position, point), 1e-4);
  let to_lamp = (lamp.position - point) / away;
  let share = min(away / abs(lamp.range), 1.0);
  let left = select((1.0 - share) * (1.0 - share),
                    (1.0 - pow(share, 4.0)) / max(away * away, 1e-4), lamp.range < 0.0);
  return vec4f(to_lamp,
               left * smoothstep(lamp.cos_outer, lamp.cos_inner, -dot(to_lamp, lamp.direction)));
}
