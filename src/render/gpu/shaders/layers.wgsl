// Fills the planes that the splat pass blends against; render/view.h gives their layout.

struct Region {
  corner: vec2u,
  plane: u32,
}

@group(0) @binding(1) var<storage, read_write> planes: array<u32>;
@group(0) @binding(2) var panorama: texture_2d<f32>;
@group(0) @binding(3) var panorama_sampler: sampler;
@group(0) @binding(4) var<uniform> region: Region;
@group(0) @binding(5) var colours: texture_multisampled_2d<f32>;
@group(0) @binding(6) var depths: texture_depth_multisampled_2d;

@group(0) @binding(7) var second_panorama: texture_2d<f32>;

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

@compute @workgroup_size(32, 8)
fn sky(@builtin(global_invocation_id) pixel: vec3u) {
  let from_middle = vec2f(pixel.xy) + 0.5 - vec2f(frame.size) / 2.0;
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
  planes[pixel.y * frame.stride + pixel.x] =
      pack4x8unorm(vec4f(graded(colour, vec2f(pixel.xy)), 1.0));
}

// Averages a pixel's samples, and keeps the nearest depth. Coverage stays in alpha, so that at a
// mesh's edge the splats behind show through, not the sky.
@compute @workgroup_size(32, 8)
fn resolve(@builtin(global_invocation_id) within: vec3u) {
  let pixel = region.corner + within.xy;
  let at = min(pixel, frame.size - 1u);
  let nearest = max(max(textureLoad(depths, at, 0), textureLoad(depths, at, 1)),
                    max(textureLoad(depths, at, 2), textureLoad(depths, at, 3)));
  var colour = 0u;
  if nearest > 0.0 {
    colour = pack4x8unorm((textureLoad(colours, at, 0) + textureLoad(colours, at, 1) +
                           textureLoad(colours, at, 2) + textureLoad(colours, at, 3)) / 4.0);
  }
  let place = region.plane * frame.plane + pixel.y * frame.stride + pixel.x;
  planes[place] = colour;
  planes[place + frame.plane] = select(0u, bitcast<u32>(frame.near / nearest), colour != 0u);
}
