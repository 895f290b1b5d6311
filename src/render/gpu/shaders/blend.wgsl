// Blends a slab's splats into the tiles, front to back. A bin's list is cut into batches, so that
// no group has a long one:
// 1. `blend_first` blends each bin's first batch.
// 2. `measure_later` finds how much light each later batch lets by.
// 3. `blend_later` blends those, each with the light that the ones before it leave.

@group(0) @binding(2) var<storage, read> pair_keys: array<u32>;
@group(0) @binding(4) var<storage, read> bin_starts: array<u32>;
// The sums again, for batches that add to them at the same time.
@group(0) @binding(5) var<storage, read_write> shared_sums: array<atomic<u32>>;
// For each batch that has another behind it: the light that a first one leaves, or the share that
// a later one lets by. Such a batch has as many pairs as pixels, so a spare list of keys holds all.
@group(0) @binding(6) var<storage, read_write> lights: array<vec4f>;

const threads = 64u;
const pairs_each = 4u;
const round_length = threads * pairs_each;

// A bit for each pair of the round that touches this tile, and those splats, packed in order.
var<workgroup> touching: array<atomic<u32>, round_length / 32u>;
// A struct would have a layout, which Vulkan forbids in workgroup memory.
var<workgroup> round_shapes: array<vec4f, round_length>;
var<workgroup> round_looks: array<vec4u, round_length>;
var<workgroup> round_pairs: array<u32, round_length>;
var<workgroup> finished_threads: atomic<u32>;
var<workgroup> all_finished: u32;

struct Blended {
  colour: mat3x4f,
  light: vec4f,
  before: mat3x4f,  // The light that the splats in front of each layer of meshes took.
  // Depths times their weights, and those weights, of the splats that take shadows and take a
  // pixel from a quarter covered to three quarters.
  surface: vec4f,
  surface_weight: vec4f,
  hit: vec4u,
  finished: bool,
}

// How many of the round's pairs before `position` touch this tile.
fn touching_before(position: u32) -> u32 {
  var count = 0u;
  for (var word = 0u; word < round_length / 32u; word++) {
    let bits = min(position - min(position, word * 32u), 32u);
    count += countOneBits(extractBits(atomicLoad(&touching[word]), 0u, bits));
  }
  return count;
}

// Loads the splats that touch the tile, of one round of pairs, and returns how many they are.
fn load_round(quad: Quad, first: u32, end: u32) -> u32 {
  let tile_bit = 0x10000u << (quad.tile % 16u);
  var mine = 0u;
  for (var turn = 0u; turn < pairs_each; turn++) {
    let position = turn * threads + quad.thread;
    if first + position < end && (pair_keys[first + position] & tile_bit) != 0u {
      atomicOr(&touching[position / 32u], 1u << (position % 32u));
      mine |= 1u << turn;
    }
  }
  workgroupBarrier();
  for (; mine != 0u; mine &= mine - 1u) {
    let position = firstTrailingBit(mine) * threads + quad.thread;
    let place = touching_before(position);
    let splat = splat_at(pair_values[first + position]);
    round_shapes[place] = vec4f(splat.centre, splat.across, splat.shear);
    round_looks[place] =
        vec4u(bitcast<vec2u>(vec2f(splat.down, splat.depth)), splat.red_green, splat.blue_peak);
    round_pairs[place] = first + position;
  }
  let count = touching_before(round_length);
  workgroupBarrier();
  return count;
}

// Makes ready for a round, and returns whether any thread needs it.
fn goes_on(thread: u32) -> bool {
  workgroupBarrier();
  if thread < round_length / 32u {
    atomicStore(&touching[thread], 0u);
  }
  if thread == 0u {
    all_finished = u32(atomicLoad(&finished_threads) == threads);
  }
  return workgroupUniformLoad(&all_finished) == 0u;
}

// Blends the batch that starts at `start`. Without `in_full`, only the light is worked out.
fn blend_batch(quad: Quad, start: u32, light: vec4f, meshes: Meshes, in_full: bool) -> Blended {
  let end = min(start + batch_length, bin_starts[quad.tile / 16u + 1u]);
  let x = f32(quad.pixel.x) + vec4f(0.5, 1.5, 0.5, 1.5);
  let y = f32(quad.pixel.y) + vec4f(0.5, 0.5, 1.5, 1.5);
  let has_meshes =
      any((meshes.opaque.colours | meshes.glass.colours | meshes.front.colours) != vec4u(0u));
  var out = Blended(mat3x4f(), light, mat3x4f(), vec4f(0.0), vec4f(0.0), vec4u(no_hit),
                    all(light * let_by(meshes, job.near) < vec4f(job.no_light)));
  if quad.thread == 0u {
    atomicStore(&finished_threads, 0u);
    atomicMax(&counters[longest_run], end - start);
  }
  workgroupBarrier();
  if out.finished {
    atomicAdd(&finished_threads, 1u);
  }
  for (var first = start; first < end; first += round_length) {
    if !goes_on(quad.thread) {
      break;
    }
    let count = load_round(quad, first, end);
    for (var index = 0u; index < count && !out.finished; index++) {
      let shape = round_shapes[index];
      let look = round_looks[index];
      let splat = Projected(shape.xy, shape.z, shape.w, bitcast<f32>(look.x), bitcast<f32>(look.y),
                            look.z, look.w);
      let dy = y - splat.centre.y;
      let u = splat.across * (x - splat.centre.x - splat.shear * dy);
      let v = splat.down * dy;
      let exponent = peak_of(splat) - u * u - v * v;
      let touches = exponent > vec4f(0.0);
      if !any(touches) {
        continue;
      }
      var weight = out.light *
          select(vec4f(0.0), min(exp2(exponent) / 255.0, vec4f(0.99)), touches);
      let middle = min(out.light, vec4f(0.75)) - max(out.light - weight, vec4f(0.25));
      out.light -= weight;
      var left = out.light;
      if has_meshes {
        let depth = vec4f(splat.depth);
        out.before += mat3x4f(select(weight, vec4f(0.0), depth > meshes.opaque.depth),
                              select(weight, vec4f(0.0), depth > meshes.glass.depth),
                              select(weight, vec4f(0.0), depth > meshes.front.depth));
        let through = let_by(meshes, splat.depth);
        weight *= through;
        left *= through;
      }
      if in_full {
        let tint = vec3f(unpack2x16unorm(splat.red_green), unpack2x16unorm(splat.blue_peak).x);
        out.colour += mat3x4f(weight * tint.r, weight * tint.g, weight * tint.b);
      }
      if in_full && any(middle > vec4f(0.0)) {
        let share = max(middle, vec4f(0.0)) * f32(bitcast<u32>(splat.depth) & 1u);
        out.surface += share * splat.depth;
        out.surface_weight += share;
        let hits = touches & (out.light <= vec4f(0.5));
        out.hit = min(out.hit, select(vec4u(no_hit), vec4u(round_pairs[index] + 1u), hits));
      }
      if all(left < vec4f(job.no_light)) {
        out.finished = true;
        atomicAdd(&finished_threads, 1u);
      }
    }
  }
  return out;
}

fn halves(low: vec4f, high: vec4f) -> vec4u {
  return vec4u(low + 0.5) | (vec4u(high + 0.5) << vec4u(16u));
}

// What a batch adds to the sums. `light` is what it started with.
fn sums_of(blended: Blended, light: vec4f) -> array<vec4u, first_hit> {
  let colour = blended.colour * (4.0 * whole_colour);
  let before = blended.before * whole_share;
  let surface = round(blended.surface_weight * whole_surface);
  let depth = blended.surface / max(blended.surface_weight, vec4f(1e-9));
  return array(halves(colour[0], colour[1]),
               halves(colour[2], (light - blended.light) * whole_share),
               halves(before[0], before[1]), halves(before[2], surface),
               vec4u(surface) * code_of(depth));
}

fn light_place(quad: Quad, start: u32) -> u32 {
  return (start / batch_length * 16u + quad.tile % 16u) * threads + quad.thread;
}

fn is_closed(quad: Quad) -> bool {
  return job.is_first == 0u && open_blocks[quad.tile] == 0u;
}

@compute @workgroup_size(64)
fn blend_first(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let quad = quad_of(group.y, group.x, thread);
  let start = bin_starts[group.y];
  let length = bin_starts[group.y + 1u] - start;
  if is_closed(quad) || (job.is_first == 0u && length == 0u) {
    return;
  }
  if thread == 0u {
    atomicMax(&counters[longest_list], length);
  }
  var light = vec4f(is_inside(quad));
  if job.is_first == 0u {
    light *= light_left(quad);
  }
  let blended = blend_batch(quad, start, light, read_meshes(quad), true);
  var added = sums_of(blended, light);
  var hit = blended.hit;
  if job.is_first == 0u {
    for (var word = 0u; word < first_hit; word++) {
      added[word] += sums[place_of(quad, word)];
    }
    hit = min(hit, sums[place_of(quad, first_hit)]);
  }
  for (var word = 0u; word < first_hit; word++) {
    sums[place_of(quad, word)] = added[word];
  }
  sums[place_of(quad, first_hit)] = hit;
  if length > batch_length {
    lights[light_place(quad, start)] = select(blended.light, vec4f(0.0), blended.finished);
  }
}

struct LaterBatch {
  quad: Quad,
  first_start: u32,  // Of its bin.
  start: u32,
  left: u32,  // The pairs from there to the end of the bin; 0 if there is no such batch.
}

// At most one later batch starts in each stretch of `batch_length` pairs. It belongs to the bin of
// the stretch's first pair.
fn later_batch(stretch: u32, tile: u32, thread: u32) -> LaterBatch {
  let bin = pair_keys[stretch * batch_length] & 0xffffu;
  let quad = quad_of(bin, tile, thread);
  let first = bin_starts[bin];
  let end = bin_starts[bin + 1u];
  let start = stretch * batch_length + first % batch_length;
  return LaterBatch(quad, first, start,
                    select(end - start, 0u, start == first || start >= end || is_closed(quad)));
}

@compute @workgroup_size(64)
fn measure_later(@builtin(workgroup_id) group: vec3u,
                 @builtin(local_invocation_index) thread: u32) {
  let batch = later_batch(group.y, group.x, thread);
  if batch.left > batch_length {
    // With the most light that can reach it, so that it stops as soon as it may.
    let light = lights[light_place(batch.quad, batch.first_start)];
    let clear = MeshLayer(vec4u(0u), vec4f(0.0), vec4f(1.0));
    let blended = blend_batch(batch.quad, batch.start, light, Meshes(clear, clear, clear), false);
    lights[light_place(batch.quad, batch.start)] = blended.light / max(light, vec4f(1e-9));
  }
}

@compute @workgroup_size(64)
fn blend_later(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let batch = later_batch(group.y, group.x, thread);
  if batch.left == 0u {
    return;
  }
  var light = vec4f(1.0);
  for (var start = batch.first_start; start < batch.start; start += batch_length) {
    light *= lights[light_place(batch.quad, start)];
  }
  let blended = blend_batch(batch.quad, batch.start, light, read_meshes(batch.quad), true);
  var added = sums_of(blended, light);
  for (var corner = 0u; corner < 4u; corner++) {
    if blended.light[corner] < light[corner] {
      for (var word = 0u; word < first_hit; word++) {
        atomicAdd(&shared_sums[4u * place_of(batch.quad, word) + corner], added[word][corner]);
      }
      atomicMin(&shared_sums[4u * place_of(batch.quad, first_hit) + corner], blended.hit[corner]);
    }
  }
}
