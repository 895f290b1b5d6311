// Sun and probe light, in three.js's units, as world packages give them.

@group(0) @binding(3) var shadow_map: texture_depth_2d;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;

// The probe's radiance, with its first and second bands scaled: (1, 1) is sharp, and
// (2/3, 1/4) is what a matt surface gathers.
fn probe_light(d: vec3f, bands: vec2f) -> vec3f {
  let first = frame.probe[1] * d.y + frame.probe[2] * d.z + frame.probe[3] * d.x;
  let second = 1.092548 *
      (frame.probe[4] * d.x * d.y + frame.probe[5] * d.y * d.z + frame.probe[7] * d.x * d.z) +
               0.315392 * frame.probe[6] * (3.0 * d.z * d.z - 1.0) +
               0.546274 * frame.probe[8] * (d.x * d.x - d.y * d.y);
  let sum = 0.282095 * frame.probe[0] + 0.488603 * bands.x * first + bands.y * second;
  return max(sum.rgb, vec3f(0.0));
}

const matt = vec2f(2.0 / 3.0, 0.25);

// The share of the sun that reaches a point.
fn sun_share(position: vec3f, normal: vec3f) -> f32 {
  let lifted = position + (2.0 * normal + frame.to_sun) * frame.shadow_texel;
  let at = (frame.to_shadow * vec4f(lifted, 1.0)).xyz;
  let inside = 1.0 - max(abs(at.x), abs(at.y));
  if frame.shadow_texel == 0.0 || inside <= 0.0 {
    return 1.0;
  }
  let cell =
      vec2u(frame.shadow_cell % frame.shadow_columns, frame.shadow_cell / frame.shadow_columns);
  let edge = 1.1 * f32(frame.shadow_columns) / f32(textureDimensions(shadow_map).x);
  let within = clamp(at.xy * vec2f(0.5, -0.5) + 0.5, vec2f(edge), vec2f(1.0 - edge));
  let uv = (vec2f(cell) + within) / f32(frame.shadow_columns);
  let depth = clamp(at.z, 0.0, 1.0);
  let reach = 0.6 / f32(textureDimensions(shadow_map).x);
  let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(reach, reach), depth) +
            textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(-reach, reach),
                depth) +
            textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(reach, -reach),
                depth) +
            textureSampleCompareLevel(shadow_map, shadow_sampler, uv - vec2f(reach, reach), depth);
  // Shadows fade at the edge of the map instead of being cut off.
  return mix(1.0, lit / 4.0, min(1.0, 20.0 * inside));
}

struct Surface {
  position: vec3f,
  normal: vec3f,
  face: vec3f,  // The normal before any normal map.
  diffuse: vec3f,
  specular: vec3f,
  roughness: f32,
  occlusion: f32,
}

// GGX with height-correlated Smith shadowing and Schlick's Fresnel term, as glTF specifies.
fn reflected(surface: Surface, to_eye: vec3f, facing: f32, to_light: vec3f) -> vec3f {
  let lit = max(dot(surface.normal, to_light), 1e-5);
  let halfway = normalize(to_eye + to_light);
  let a2 = pow(max(surface.roughness, 0.08), 4.0);
  let aligned = dot(surface.normal, halfway);
  let spread = aligned * aligned * (a2 - 1.0) + 1.0;
  let hidden = lit * sqrt(mix(facing * facing, 1.0, a2)) + facing * sqrt(mix(lit * lit, 1.0, a2));
  let fresnel = mix(surface.specular, vec3f(1.0), pow(1.0 - saturate(dot(to_eye, halfway)), 5.0));
  return (surface.diffuse + fresnel * a2 / (2.0 * hidden * spread * spread)) * lit / pi;
}

fn lamp_light(lamp: Lamp, surface: Surface, to_eye: vec3f, facing: f32) -> vec3f {
  let reach = lamp_reach(lamp, surface.position);
  if reach.w == 0.0 {
    return vec3f(0.0);
  }
  return lamp.light * reach.w * reflected(surface, to_eye, facing, reach.xyz);
}

fn shade(surface: Surface) -> vec3f {
  let to_eye = normalize(frame.eye - surface.position);
  let facing = clamp(dot(surface.normal, to_eye), 1e-3, 1.0);
  let grazing = max(vec3f(1.0 - surface.roughness), surface.specular);
  let mirrored = mix(surface.specular, grazing, pow(1.0 - facing, 5.0));
  let gloss = probe_light(reflect(-to_eye, surface.normal),
      mix(vec2f(1.0), matt, surface.roughness));
  var light = surface.occlusion *
      (surface.diffuse * probe_light(surface.normal, matt) + mirrored * gloss);

  if dot(surface.normal, frame.to_sun) > 0.0 {
    light += reflected(surface, to_eye, facing, frame.to_sun) * frame.sunlight *
             sun_share(surface.position, surface.face);
  }
  for (var lamp = 0u; lamp < frame.lamp_count; lamp++) {
    light += lamp_light(frame.lamps[lamp], surface, to_eye, facing);
  }
  return light;
}

// Leaves all but the brightest light as it is, so that a thing matches the scan round it, and
// bends the rest towards white.
fn tone_map(light: vec3f) -> vec3f {
  let knee = 0.76;
  let peak = max(max(light.r, light.g), max(light.b, knee));
  let mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
  return mix(vec3f(mapped), light * mapped / peak, 1.0 / (1.0 + 0.15 * (peak - mapped)));
}

fn fogged(light: vec3f, position: vec3f) -> vec3f {
  if frame.fog.y == 0.0 {
    return mix(light, frame.haze_colour, haze_at(distance(position, frame.eye)));
  }
  return mix(light, frame.background,
      smoothstep(frame.fog.x, frame.fog.y, distance(position, frame.eye)));
}
