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

// One slab of depth, of some views or of a part of one view.
struct Job {
  size: vec2u,  // Of a whole picture.
  bins: vec2u,  // Of the part.
  part: vec4u,  // The pixels of each picture that are being drawn: left, top, right, bottom.
  drawn: array<vec4u, 3>,  // Where in the atlas each layer of meshes was drawn.
  first_view: u32,
  first_chunk: u32,
  chunks: u32,
  groups: u32,
  near: f32,  // The slab holds the splats from this depth up to `far`.
  far: f32,
  no_light: f32,  // A pixel with less light left is finished.
  pair_capacity: u32,
  is_first: u32,
  wants_colour: u32,
  wants_survey: u32,  // Depth and ids.
  pages: u32,  // Of the pools that are bound.
  slots_in_buffer: u32,
  mesh_near: f32,
}

// A cloud in one view.
struct Object {
  eye: vec3f,
  scale: f32,
  right: vec3f,
  first_word: u32,
  down: vec3f,
  first_harmonic: u32,
  ahead: vec3f,
  plane: u32,  // Words in a plane of one word for each splat.
  count: u32,
  harmonic_terms: u32,
  antialiased: u32,
  rotation_in_bytes: u32,
  linear: u32,
  lit: u32,
  takes_shadow: u32,
  adds_light: u32,  // Its harmonics are in linear light.
  blur: f32,
  pages: u32,
  view: u32,
  thing: u32,
}

// Each of a slab's chunks has 256 slots for its splats.
struct Chunk {
  origin: vec3f,
  step: f32,
  first: u32,
  count_object: u32,  // The count has the low 9 bits.
  top_left: u32,  // The pixels that it may touch, with x in the low half.
  bottom_right: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(20) var<storage, read> objects: array<Object>;
@group(0) @binding(21) var<storage, read> chunks: array<Chunk>;
// Two buffers, since one of the smallest that an adapter may have holds too few for 256 views.
@group(0) @binding(22) var<storage, read> splats: array<Projected>;
@group(0) @binding(23) var<storage, read> more_splats: array<Projected>;
// For each tile, a bit for each block of 4 x 4 pixels that can still change.
@group(0) @binding(24) var<storage, read> open_blocks: array<u32>;

// Splats are sorted into bins of 4 x 4 tiles, which makes far fewer pairs than tiles would.
// A pair's key holds its bin, and above that a bit for each tile that the splat touches (after
// HiGS, arXiv 2606.00352).
const tile_side = 16u;
const bin_side = 64u;
// A bin's list is blended in batches of this many, which is also the number of its pixels.
const batch_length = 4096u;

// Places in the buffer of counters. The first four are the slab's, and the rest the frame's.
const slot_count = 0u;
const splats_sorted = 1u;
const pairs_made = 2u;
const pairs_kept = 3u;
const splats_tested = 4u;
const splats_in_view = 5u;
const all_pairs = 6u;
const most_pairs = 7u;
const longest_list = 8u;
const longest_run = 9u;

fn splat_at(slot: u32) -> Projected {
  if slot < job.slots_in_buffer {
    return splats[slot];
  }
  return more_splats[slot - job.slots_in_buffer];
}

fn object_at(slot: u32) -> u32 {
  return chunks[job.first_chunk + slot / 256u].count_object >> 9u;
}

fn bin_number(view: u32, bin: vec2u) -> u32 {
  return ((view - job.first_view) * job.bins.y + bin.y) * job.bins.x + bin.x;
}

fn peak_of(splat: Projected) -> f32 {
  return 8.0 * unpack2x16unorm(splat.blue_peak).y;
}

fn reach_of(splat: Projected) -> vec2f {
  let height = 1.0 / splat.down;
  return sqrt(peak_of(splat)) *
      vec2f(length(vec2f(1.0 / splat.across, splat.shear * height)), height);
}
