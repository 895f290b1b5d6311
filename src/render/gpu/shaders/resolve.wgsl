// Turns what a pass of meshes has drawn into a layer that the splats blend against.

struct Region {
  corner: vec2u,
  near: f32,
}

@group(0) @binding(0) var<uniform> region: Region;
@group(0) @binding(1) var colours: texture_multisampled_2d<f32>;
@group(0) @binding(2) var depths: texture_depth_multisampled_2d;
@group(0) @binding(3) var layer: texture_storage_2d<rg32uint, write>;

// Averages a pixel's samples, and keeps the nearest depth. Coverage stays in alpha, so that at a
// mesh's edge the splats behind show through, not the sky.
@compute @workgroup_size(32, 8)
fn resolve(@builtin(global_invocation_id) within: vec3u) {
  let pixel = region.corner + within.xy;
  let at = min(pixel, textureDimensions(depths) - 1u);
  let nearest = max(max(textureLoad(depths, at, 0), textureLoad(depths, at, 1)),
                    max(textureLoad(depths, at, 2), textureLoad(depths, at, 3)));
  var colour = 0u;
  if nearest > 0.0 {
    colour = pack4x8unorm((textureLoad(colours, at, 0) + textureLoad(colours, at, 1) +
                           textureLoad(colours, at, 2) + textureLoad(colours, at, 3)) / 4.0);
  }
  let depth = select(0u, bitcast<u32>(region.near / nearest), colour != 0u);
  textureStore(layer, pixel, vec4u(colour, depth, 0u, 0u));
}
