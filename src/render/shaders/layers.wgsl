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

@compute @workgroup_size(32, 8)
fn sky(@builtin(global_invocation_id) pixel: vec3u) {
  let from_middle = vec2f(pixel.xy) + 0.5 - vec2f(frame.size) / 2.0;
  let ray = frame.ahead * frame.focal + frame.right * from_middle.x + frame.down * from_middle.y;
  // The middle column looks along -z.
  let angles = vec2f(atan2(ray.x, -ray.z) / 2.0, atan2(-ray.y, length(ray.xz)));
  let colour = textureSampleLevel(panorama, panorama_sampler, 0.5 + angles / pi, frame.sky_level);
  planes[pixel.y * frame.stride + pixel.x] = pack4x8unorm(colour);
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
