// Makes a pair for each splat and each bin that it touches, in the order of depth.

@group(0) @binding(1) var<storage, read_write> counters: array<u32>;
@group(0) @binding(3) var<storage, read> by_depth: array<u32>;
@group(0) @binding(4) var<storage, read_write> group_pairs: array<u32>;
@group(0) @binding(5) var<storage, read_write> pair_keys: array<u32>;
@group(0) @binding(6) var<storage, read_write> pair_values: array<u32>;
@group(0) @binding(7) var<storage, read_write> bin_starts: array<u32>;
// How many groups the batches after the first of each bin need.
@group(0) @binding(8) var<storage, read_write> later_groups: vec3u;

// The bins under each sorted splat, a byte for each number. They are worked out once, since two
// compilations of one formula may round differently.
@group(0) @binding(9) var<storage, read_write> boxes: array<u32>;

fn box_at(place: u32) -> vec4u {
  return (vec4u(boxes[place]) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
}

// The first column and row of the bins under a splat's box, and how many of each.
fn bins_under(splat: Projected) -> vec4u {
  let reach = reach_of(splat);
  let centre = splat.centre - vec2f(job.part.xy);
  let last = vec2f(job.bins - 1u);
  let low = vec2u(clamp((centre - reach) / f32(bin_side), vec2f(0.0), last));
  let high = vec2u(clamp((centre + reach) / f32(bin_side), vec2f(0.0), last));
  return vec4u(low, high - low + 1u);
}

// A bit for each tile of the bin that the ellipse itself touches.
fn tiles_under(splat: Projected, bin: vec2u) -> u32 {
  let centre = splat.centre - vec2f(job.part.xy + bin * bin_side) - 0.5;
  let reach = reach_of(splat);
  let peak = peak_of(splat);
  let rows = vec4f(0.0, 1.0, 2.0, 3.0) * f32(tile_side) - centre.y;
  let top = max(rows, vec4f(-reach.y));
  let bottom = min(rows + f32(tile_side - 1u), vec4f(reach.y));
  let widest = splat.shear * reach.y * reach.y / max(reach.x, 1e-6);
  let right_row = min(max(vec4f(widest), top), bottom);
  let left_row = min(max(vec4f(-widest), top), bottom);
  let steep = splat.down * splat.down;
  let right = splat.shear * right_row +
      sqrt(max(peak - steep * right_row * right_row, vec4f(0.0))) / splat.across;
  let left = splat.shear *
      left_row - sqrt(max(peak - steep * left_row * left_row, vec4f(0.0))) / splat.across;
  let end = vec4u(clamp((centre.x + right) / f32(tile_side) + 1.0, vec4f(0.0), vec4f(4.0)));
  let start = vec4u(clamp(ceil(centre.x + left) / f32(tile_side), vec4f(0.0), vec4f(4.0)));
  let spans = (vec4u(1u) << end) - (vec4u(1u) << min(start, end));
  return dot(select(vec4u(0u), spans, top <= bottom), vec4u(1u, 16u, 256u, 4096u));
}

@compute @workgroup_size(256)
fn count_pairs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let share = share_of(counters[splats_sorted], group.x, job.groups);
  var pairs = 0u;
  for (var at = share.x + thread; at < share.y; at += 256u) {
    let bins = bins_under(splat_at(by_depth[at]));
    boxes[at] = dot(bins, vec4u(1u, 1u << 8u, 1u << 16u, 1u << 24u));
    pairs += bins.z * bins.w;
  }
  let sum = running_sum(thread, pairs);
  if thread == 255u {
    group_pairs[group.x] = sum;
  }
}

var<workgroup> list_length: u32;

@compute @workgroup_size(256)
fn make_pairs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  var earlier = 0u;
  for (var other = thread; other < group.x; other += 256u) {
    earlier = capped_sum(earlier, group_pairs[other]);
  }
  running_sum(thread, earlier);
  var place = partial_sums[255];
  if thread == 0u {
    list_length = counters[splats_sorted];
  }
  let share = share_of(workgroupUniformLoad(&list_length), group.x, job.groups);
  for (var first = share.x; first < share.y; first += 256u) {
    var mine = 0u;
    if first + thread < share.y {
      let bins = box_at(first + thread);
      mine = bins.z * bins.w;
    }
    running_sum(thread, mine);
    // Threads take pairs, not splats, so that the whole group shares a splat that fills the job.
    let total = partial_sums[255];
    for (var pair = thread; pair < total && place + pair < job.pair_capacity; pair += 256u) {
      var owner = 0u;
      for (var reach = 128u; reach > 0u; reach /= 2u) {
        owner += select(0u, reach, partial_sums[owner + reach - 1u] <= pair);
      }
      let slot = by_depth[first + owner];
      let bins = box_at(first + owner);
      let within = partial_sums[owner] - 1u - pair;
      let bin = bins.xy + vec2u(within % bins.z, within / bins.z);
      let tiles = tiles_under(splat_at(slot), bin);
      let key = (tiles << 16u) | bin_number(objects[object_at(slot)].view, bin);
      pair_keys[place + pair] = select(no_key, key, tiles != 0u);
      pair_values[place + pair] = slot;
    }
    place = capped_sum(place, total);
  }
  if group.x == job.groups - 1u && thread == 0u {
    counters[most_pairs] = max(counters[most_pairs], place);
    counters[pairs_made] = min(place, job.pair_capacity);
  }
}

// After the pairs are sorted by bin.
@compute @workgroup_size(64)
fn find_starts(@builtin(global_invocation_id) bin: vec3u) {
  var low = 0u;
  var high = counters[pairs_kept];
  while low < high {
    let middle = (low + high) / 2u;
    if (pair_keys[middle] & 0xffffu) < bin.x {
      low = middle + 1u;
    } else {
      high = middle;
    }
  }
  if bin.x < arrayLength(&bin_starts) {
    bin_starts[bin.x] = low;
  }
  if bin.x == 0u {
    counters[splats_in_view] += counters[splats_sorted];
    counters[all_pairs] += counters[pairs_kept];
    later_groups = vec3u(16u, (counters[pairs_kept] + batch_length - 1u) / batch_length, 1u);
  }
}
