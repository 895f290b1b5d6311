// The sky: one triangle that covers the view.

@group(1) @binding(0) var panorama: texture_2d<f32>;
@group(1) @binding(1) var second_panorama: texture_2d<f32>;
@group(1) @binding(2) var panorama_sampler: sampler;

fn starlight(ray: vec3f) -> f32 {
  let cell = floor(ray * 160.0);
  let parts = vec3i(cell) * vec3i(73856093, 19349663, 83492791);
  let hash = parts.x ^ parts.y ^ parts.z;
  let chance = f32((((hash ^ (hash >> 15u)) * 1274126177) >> 16u) & 0xffff) / 65535.0;
  let off = distance(ray, normalize(cell + 0.5)) * min(frame.focal, 900.0);
  return smoothstep(0.985, 1.0, chance) * saturate(1.2 - off) * saturate(4.0 * ray.y);
}

// The colours, with the sun or the moon, and the stars.
fn open_sky(ray: vec3f) -> vec3f {
  let low = 1.0 - saturate(ray.y);
  let from_sun = distance(ray, frame.to_sun);
  let disc = (1.0 - smoothstep(0.02, 0.024, from_sun)) * mix(4.0, 3.0, frame.moon);
  let glow = mix(0.25, 0.1, frame.moon) * exp(-7.0 * from_sun);
  let body = mix(frame.sunlight, vec3f(0.4 * frame.sunlight.b), frame.moon * step(0.01, disc));
  return mix(frame.zenith, frame.horizon, low * low * low) + body * (disc + glow) +
         frame.stars * starlight(ray);
}

@vertex
fn sky_corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn sky_colour(@builtin(position) clip: vec4f) -> @location(0) vec4f {
  let from_middle = in_picture(clip) - vec2f(frame.size) / 2.0;
  let ray = normalize(frame.ahead * frame.focal + frame.right * from_middle.x +
                      frame.down * from_middle.y);
  var colour = vec3f(0.0);
  if frame.sky_shares.z < 1.0 {
    // The middle column looks along -z.
    let uv = 0.5 + vec2f(atan2(ray.x, -ray.z) / 2.0, atan2(-ray.y, length(ray.xz))) / pi;
    colour = frame.sky_shares.x *
        textureSampleLevel(panorama, panorama_sampler, uv, frame.sky_level).rgb;
    if frame.sky_shares.y > 0.0 {
      colour += frame.sky_shares.y *
          textureSampleLevel(second_panorama, panorama_sampler, uv, frame.sky_level).rgb;
    }
  }
  if frame.sky_shares.z > 0.0 {
    colour += frame.sky_shares.z * saturate(to_display(open_sky(ray)));
  }
  if frame.haze.y + frame.haze.z > 0.0 {
    // Fog is a layer this deep, metres.
    colour = mix(colour, to_display(frame.haze_colour), haze_at(40.0 / max(ray.y, 0.001)));
  }
  return vec4f(graded(colour, in_picture(clip) - 0.5), 1.0);
}
