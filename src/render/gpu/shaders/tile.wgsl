// What the kernels that blend and finish tiles share. One group of 64 threads takes one tile. Each
// thread has 2 x 2 pixels, one in each component of a vector.

// What a tile has gathered so far is kept as sums in fixed point. Batches can then add theirs in
// any order, and the result is always the same. Each pixel has six words:
const red_green = 0u;
const blue_covered = 1u;  // Covered is the share of light that the splats have taken.
const before_opaque_glass = 2u;  // The same, of those in front of each layer of meshes.
const before_front_surface = 3u;  // The surface's weight; see `Blended`.
const surface_depths = 4u;  // A code for each depth, times its weight.
const first_hit = 5u;  // One more than the pair with which it came to be half covered.
const words = 6u;
const no_hit = 0xffffffffu;
const hit_is_written = 0u;

// What 1 comes to in each. They leave room for rounding.
const whole_share = 60000.0;
const whole_colour = 15000.0;
const whole_surface = 8000.0;

@group(0) @binding(1) var<storage, read_write> counters: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read> pair_values: array<u32>;
@group(0) @binding(5) var<storage, read_write> sums: array<vec4u>;
// Colours times their coverage, and depths: of the opaque meshes, of the translucent ones, and of
// the nearest translucent one if it is kept apart.
@group(0) @binding(11) var opaque_layer: texture_2d<u32>;
@group(0) @binding(12) var glass_layer: texture_2d<u32>;
@group(0) @binding(13) var front_layer: texture_2d<u32>;

struct Quad {
  tile: u32,  // Among all the job's.
  thread: u32,
  pixel: vec2u,  // The top left one, in its own picture.
}

// It also sets the view.
fn quad_of(bin: u32, tile: u32, thread: u32) -> Quad {
  let row = bin / job.bins.x;
  view = job.first_view + row / job.bins.y;
  let corner = vec2u(bin % job.bins.x, row % job.bins.y) * bin_side +
               vec2u(tile % 4u, tile / 4u) * tile_side;
  return Quad(bin * 16u + tile, thread,
              job.part.xy + corner + 2u * vec2u(thread % 8u, thread / 8u));
}

fn pixel_of(quad: Quad, corner: u32) -> vec2u {
  return quad.pixel + vec2u(corner % 2u, corner / 2u);
}

fn is_inside(quad: Quad) -> vec4<bool> {
  return (quad.pixel.x + vec4u(0u, 1u, 0u, 1u) < vec4u(job.part.z)) &
         (quad.pixel.y + vec4u(0u, 0u, 1u, 1u) < vec4u(job.part.w));
}

fn place_of(quad: Quad, word: u32) -> u32 {
  return (quad.tile * words + word) * 64u + quad.thread;
}

fn low_half(word: vec4u) -> vec4f {
  return vec4f(word & vec4u(0xffffu));
}

fn high_half(word: vec4u) -> vec4f {
  return vec4f(word >> vec4u(16u));
}

fn light_left(quad: Quad) -> vec4f {
  return max(1.0 - high_half(sums[place_of(quad, blue_covered)]) / whole_share, vec4f(0.0));
}

// 19 bits, for depths from a millimetre to 4,000 km.
fn code_of(depth: vec4f) -> vec4u {
  return vec4u(clamp(log2(max(depth, vec4f(1e-3))) + 10.0, vec4f(0.0), vec4f(31.9)) * 16384.0);
}

fn depth_of(code: f32) -> f32 {
  return exp2(code / 16384.0 - 10.0);
}

fn channel_of(colours: vec4u, channel: u32) -> vec4f {
  return vec4f((colours >> vec4u(8u * channel)) & vec4u(255u)) / 255.0;
}

struct MeshLayer {
  colours: vec4u,
  depth: vec4f,
  through: vec4f,  // The share of light that it lets by.
}

fn read_layer(image: texture_2d<u32>, drawn: vec4u, quad: Quad) -> MeshLayer {
  var layer = MeshLayer(vec4u(0u), vec4f(0.0), vec4f(1.0));
  let at = views[view].corner + quad.pixel;
  if all(at >= drawn.xy) && all(at < drawn.zw) && is_inside(quad).x {
    let a = textureLoad(image, at, 0);
    let b = textureLoad(image, at + vec2u(1u, 0u), 0);
    let c = textureLoad(image, at + vec2u(0u, 1u), 0);
    let d = textureLoad(image, at + vec2u(1u, 1u), 0);
    layer.colours = vec4u(a.x, b.x, c.x, d.x);
    layer.depth = bitcast<vec4f>(vec4u(a.y, b.y, c.y, d.y));
    layer.through = 1.0 - channel_of(layer.colours, 3u);
  }
  return layer;
}

struct Meshes {
  opaque: MeshLayer,
  glass: MeshLayer,
  front: MeshLayer,
}

fn read_meshes(quad: Quad) -> Meshes {
  return Meshes(read_layer(opaque_layer, job.drawn[0], quad),
                read_layer(glass_layer, job.drawn[1], quad),
                read_layer(front_layer, job.drawn[2], quad));
}

// The share of the light from this depth that the meshes let by.
fn let_by(meshes: Meshes, depth: f32) -> vec4f {
  let whole = vec4f(1.0);
  return select(whole, meshes.opaque.through, vec4f(depth) > meshes.opaque.depth) *
         select(whole, meshes.glass.through, vec4f(depth) > meshes.glass.depth) *
         select(whole, meshes.front.through, vec4f(depth) > meshes.front.depth);
}
