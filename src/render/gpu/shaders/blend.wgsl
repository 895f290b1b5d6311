// One group blends one tile, front to back. Each thread has 2 x 2 pixels, one in each component.

@group(0) @binding(1) var<storage, read> splats: array<Projected>;
@group(0) @binding(2) var<storage, read> pair_keys: array<u32>;
@group(0) @binding(3) var<storage, read> pair_values: array<u32>;
@group(0) @binding(4) var<storage, read> bin_starts: array<u32>;
@group(0) @binding(5) var<storage, read> planes: array<u32>;
@group(0) @binding(6) var picture: texture_storage_2d<rgba8unorm, write>;

const threads = 64u;
const pairs_each = 4u;
const batch = threads * pairs_each;
// Less light than this is under half a grey level.
const no_light = 0.0018;

var<workgroup> list: vec2u;
// A bit for each pair of the batch that touches this tile, and those splats, packed in order.
var<workgroup> touching: array<atomic<u32>, batch / 32u>;
var<workgroup> batch_splats: array<Projected, batch>;
var<workgroup> finished_threads: atomic<u32>;
var<workgroup> all_finished: u32;

struct MeshLayer {
  colours: vec4u,
  depth: vec4f,
  through: vec4f,  // The share of light that it lets by.
  reached: vec4f,  // The light that the splats in front of it left.
}

fn read_plane(plane: u32, pixel: vec2u) -> vec4u {
  let at = plane * screen.plane + pixel.y * screen.stride + pixel.x;
  return vec4u(planes[at], planes[at + 1u], planes[at + screen.stride], planes[at + screen.stride +
      1u]);
}

fn channel_of(colours: vec4u, channel: u32) -> vec4f {
  return vec4f((colours >> vec4u(8u * channel)) & vec4u(255u)) / 255.0;
}

// A channel, times its coverage, in the space in which the splats blend.
fn blended_channel(colours: vec4u, channel: u32) -> vec4f {
  let shown = channel_of(colours, channel);
  if shading.in_light == 0u {
    return shown;
  }
  let covered = max(channel_of(colours, 3u), vec4f(1e-6));
  let whole = shown / covered;
  return covered * vec4f(to_light(whole.xyz), to_light(whole.www).x);
}

fn read_layer(plane: u32, drawn: vec4u, pixel: vec2u) -> MeshLayer {
  var layer = MeshLayer(vec4u(0u), vec4f(0.0), vec4f(1.0), vec4f(1.0));
  if all(pixel >= drawn.xy) && all(pixel < drawn.zw) {
    layer.colours = read_plane(plane, pixel);
    layer.depth = bitcast<vec4f>(read_plane(plane + 1u, pixel));
    layer.through = 1.0 - channel_of(layer.colours, 3u);
  }
  return layer;
}

// The share of a splat's light that the layer lets by. `light` is what the splats have left.
fn meet(layer: ptr<function, MeshLayer>, depth: f32, light: vec4f) -> vec4f {
  let behind = vec4f(depth) > (*layer).depth;
  (*layer).reached = select(light, (*layer).reached, behind);
  return select(vec4f(1.0), (*layer).through, behind);
}

// How many of the batch's pairs before `position` touch this tile.
fn touching_before(position: u32) -> u32 {
  var count = 0u;
  for (var word = 0u; word < batch / 32u; word++) {
    let bits = min(position - min(position, word * 32u), 32u);
    count += countOneBits(extractBits(atomicLoad(&touching[word]), 0u, bits));
  }
  return count;
}

@compute @workgroup_size(8, 8)
fn blend(@builtin(workgroup_id) tile: vec3u, @builtin(global_invocation_id) quad: vec3u,
         @builtin(local_invocation_index) thread: u32) {
  let pixel = screen.part.xy + 2u * quad.xy;
  let x = f32(pixel.x) + vec4f(0.5, 1.5, 0.5, 1.5);
  let y = f32(pixel.y) + vec4f(0.5, 0.5, 1.5, 1.5);
  var opaque = read_layer(1u, screen.opaque, pixel);
  var glass = read_layer(3u, screen.translucent, pixel);
  var front = read_layer(5u, screen.nearest_translucent, pixel);
  let has_meshes = any((opaque.colours | glass.colours | front.colours) != vec4u(0u));
  var light = vec4f(1.0);
  var colour = mat3x4f();
  // Depths times their weights, and those weights, of the splats that take shadows and take a
  // pixel from a quarter covered to three quarters.
  var surface = vec4f(0.0);
  var surface_weight = vec4f(0.0);
  var finished = false;

  if thread == 0u {
    let bin = tile.y / 4u * screen.bins.x + tile.x / 4u;
    list = vec2u(bin_starts[bin], bin_starts[bin + 1u]);
    atomicStore(&finished_threads, 0u);
  }
  if thread < batch / 32u {
    atomicStore(&touching[thread], 0u);
  }
  let range = workgroupUniformLoad(&list);
  let tile_bit = 0x10000u << (tile.y % 4u * 4u + tile.x % 4u);
  for (var first = range.x; first < range.y; first += batch) {
    var mine = 0u;
    for (var turn = 0u; turn < pairs_each; turn++) {
      let position = turn * threads + thread;
      if first + position < range.y && (pair_keys[first + position] & tile_bit) != 0u {
        atomicOr(&touching[position / 32u], 1u << (position % 32u));
        mine |= 1u << turn;
      }
    }
    workgroupBarrier();
    for (; mine != 0u; mine &= mine - 1u) {
      let position = firstTrailingBit(mine) * threads + thread;
      batch_splats[touching_before(position)] = splats[pair_values[first + position]];
    }
    let count = touching_before(batch);
    workgroupBarrier();

    for (var index = 0u; index < count && !finished; index++) {
      let splat = batch_splats[index];
      let dy = y - splat.centre.y;
      let u = splat.across * (x - splat.centre.x - splat.shear * dy);
      let v = splat.down * dy;
      let exponent = peak_of(splat) - u * u - v * v;
      if all(exponent <= vec4f(0.0)) {
        continue;
      }
      var weight = light *
          select(vec4f(0.0), min(exp2(exponent) / 255.0, vec4f(0.99)), exponent > vec4f(0.0));
      let middle = max(min(light, vec4f(0.75)) - max(light - weight, vec4f(0.25)), vec4f(0.0)) *
                   f32(bitcast<u32>(splat.depth) & 1u);
      surface += middle * splat.depth;
      surface_weight += middle;
      light -= weight;
      var left = light;
      if has_meshes {
        let through = meet(&opaque, splat.depth, light) * meet(&glass, splat.depth, light) *
            meet(&front, splat.depth, light);
        weight *= through;
        left *= through;
      }
      let tint = 4.0 * vec3f(unpack2x16unorm(splat.red_green), unpack2x16unorm(splat.blue_peak).x);
      colour += mat3x4f(weight * tint.r, weight * tint.g, weight * tint.b);
      if all(left < vec4f(no_light)) {
        finished = true;
        atomicAdd(&finished_threads, 1u);
      }
    }
    workgroupBarrier();
    if thread < batch / 32u {
      atomicStore(&touching[thread], 0u);
    }
    if thread == 0u {
      all_finished = u32(atomicLoad(&finished_threads) == threads);
    }
    if workgroupUniformLoad(&all_finished) != 0u {
      break;
    }
  }

  var lit = vec4f(1.0);
  for (var corner = 0u; corner < 4u && shading.shade > 0.0; corner++) {
    if surface_weight[corner] > 0.0 {
      lit[corner] -= min(4.0 * surface_weight[corner], 1.0) *
          shadow_on(vec2f(x[corner], y[corner]), surface[corner] / surface_weight[corner]);
    }
  }
  colour = mat3x4f(colour[0] * lit, colour[1] * lit, colour[2] * lit);

  var sky = vec4u(screen.background);
  if screen.has_sky != 0u {
    sky = read_plane(0u, pixel);
  }
  for (var channel = 0u; channel < 3u; channel++) {
    let behind = opaque.reached * blended_channel(opaque.colours, channel) +
                 light * opaque.through * blended_channel(sky, channel);
    let between = glass.reached * blended_channel(glass.colours, channel) + glass.through * behind;
    colour[channel] += front.reached * blended_channel(front.colours, channel) +
        front.through * between;
  }
  let pixels = transpose(colour);
  for (var corner = 0u; corner < 4u; corner++) {
    let at = pixel + vec2u(corner % 2u, corner / 2u);
    if all(at < screen.size) {
      let shown = select(pixels[corner], to_display(pixels[corner]), shading.in_light != 0u);
      textureStore(picture, at, vec4f(shown, 1.0));
    }
  }
}
