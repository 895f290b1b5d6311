fn to_display(light: vec3f) -> vec3f {
  let curved = 1.055 * pow(max(light, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
  return select(curved, light * 12.92, light < vec3f(0.0031308));
}

fn to_light(shown: vec3f) -> vec3f {
  let curved = pow((max(shown, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4));
  return select(curved, shown / 12.92, shown < vec3f(0.04045));
}
