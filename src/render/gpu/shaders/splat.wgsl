// What the kernels of the splat pass share.

// A splat on screen; render/cpu/project.h explains the form.
struct Projected {
  centre: vec2f,
  across: f32,
  shear: f32,
  down: f32,
  depth: f32,  // Its lowest bit says whether it takes shadows.
  red_green: u32,  // 16 bits each, 0 to 4.
  blue_peak: u32,  // The peak runs from 0 to 8.
}

struct Screen {
  size: vec2u,
  bins: vec2u,  // Of the part.
  tangent: vec2f,
  focal: f32,
  groups: u32,
  part: vec4u,         // The pixels that are being drawn.
  opaque: vec4u,       // Where each layer of meshes was drawn: left, top, right, bottom.
  translucent: vec4u,
  nearest_translucent: vec4u,
  stride: u32,
  plane: u32,
  has_sky: u32,
  background: u32,
  pair_capacity: u32,
}

@group(0) @binding(0) var<uniform> screen: Screen;

// Splats are sorted into bins of 4 x 4 tiles, which makes far fewer pairs than tiles would.
// A pair's key holds its bin, and above that a bit for each tile that the splat touches (after
// HiGS, arXiv 2606.00352).
const tile_side = 16u;
const bin_side = 64u;

// Places in the buffer of counters.
const splats_in_view = 1u;
const pairs_made = 2u;
const pairs_kept = 3u;
const pairs_wanted = 4u;
const longest_list = 5u;

fn peak_of(splat: Projected) -> f32 {
  return 8.0 * unpack2x16unorm(splat.blue_peak).y;
}

fn reach_of(splat: Projected) -> vec2f {
  let height = 1.0 / splat.down;
  return sqrt(peak_of(splat)) *
      vec2f(length(vec2f(1.0 / splat.across, splat.shear * height)), height);
}
