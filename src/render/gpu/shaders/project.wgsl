// One group projects one chunk, unless that lies behind finished pixels. The maths is that of
// render/cpu/project.cpp.

@group(0) @binding(1) var<storage, read_write> counters: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> keys: array<u32>;
@group(0) @binding(3) var<storage, read_write> values: array<u32>;
// Each cloud has its colours, sizes and rotations, then x, y and z at half a plane each.
@group(0) @binding(4) var<storage, read> clouds: array<u32>;
@group(0) @binding(5) var<storage, read> harmonics: array<u32>;
@group(0) @binding(6) var<storage, read_write> projected: array<Projected>;
@group(0) @binding(7) var<storage, read_write> more_projected: array<Projected>;
// How far a splat's depth rises across and down, for each metre.
@group(0) @binding(10) var<storage, read_write> slopes: array<u32>;

var<private> object: Object;
var<workgroup> chunk_shows: atomic<u32>;

const least_blur = 0.1;
const stretch_limit = 1.3;
const colour_step = 0.28209479 / 0.15;

fn word_of(plane: u32, index: u32) -> u32 {
  return clouds[object.first_word + plane * object.plane + index];
}

fn offset_of(index: u32, axis: u32) -> f32 {
  let word = word_of(3u, axis * (object.plane / 2u) + index / 2u);
  return f32(extractBits(word, 16u * (index % 2u), 16u));
}

fn axes_of(packed: u32) -> mat3x3f {
  var parts = unpack4x8unorm(packed).xyz * 2.0 - 1.0;
  var largest = 3u;
  if object.rotation_in_bytes == 0u {
    let fields = vec3u(packed) >> vec3u(20u, 10u, 0u);
    parts = vec3f(fields & vec3u(511u)) * (0.70710678 / 511.0);
    parts = select(parts, -parts, (fields & vec3u(512u)) != vec3u(0u));
    largest = packed >> 30u;
  }
  let sum = dot(parts, parts);
  var q = vec4f(parts * inverseSqrt(max(sum, 1.0)), sqrt(max(1.0 - sum, 0.0)));
  switch largest {
    case 0u: { q = q.wxyz; }
    case 1u: { q = q.xwyz; }
    case 2u: { q = q.xywz; }
    default: {}
  }
  return mat3x3f(
    1.0 - 2.0 * (q.y * q.y + q.z * q.z), 2.0 * (q.x * q.y + q.w * q.z),
        2.0 * (q.x * q.z - q.w * q.y),
    2.0 * (q.x * q.y - q.w * q.z), 1.0 - 2.0 * (q.x * q.x + q.z * q.z),
        2.0 * (q.y * q.z + q.w * q.x),
    2.0 * (q.x * q.z + q.w * q.y), 2.0 * (q.y * q.z - q.w * q.x),
        1.0 - 2.0 * (q.x * q.x + q.y * q.y));
}

fn term(index: u32, number: u32) -> vec3f {
  let at = (3u * number + vec3u(0u, 1u, 2u)) * object.count + index;
  let places = object.first_harmonic + at / 4u;
  let words = vec3u(harmonics[places.x], harmonics[places.y], harmonics[places.z]);
  return vec3f((words >> (8u * (at % 4u))) & vec3u(255u)) / 128.0 - 1.0;
}

fn view_colour(index: u32, d: vec3f) -> vec3f {
  var sum = vec3f(0.0);
  let s = d * d;
  if object.harmonic_terms >= 3u {
    sum += 0.4886025 * (d.z * term(index, 1u) - d.y * term(index, 0u) - d.x * term(index, 2u));
  }
  if object.harmonic_terms >= 8u {
    sum += 1.0925484 * d.x * d.y * term(index, 3u);
    sum -= 1.0925484 * d.y * d.z * term(index, 4u);
    sum += 0.3153916 * (2.0 * s.z - s.x - s.y) * term(index, 5u);
    sum -= 1.0925484 * d.x * d.z * term(index, 6u);
    sum += 0.5462742 * (s.x - s.y) * term(index, 7u);
  }
  if object.harmonic_terms >= 15u {
    sum -= 0.5900436 * d.y * (3.0 * s.x - s.y) * term(index, 8u);
    sum += 2.8906114 * d.x * d.y * d.z * term(index, 9u);
    sum -= 0.4570458 * d.y * (4.0 * s.z - s.x - s.y) * term(index, 10u);
    sum += 0.3731763 * d.z * (2.0 * s.z - 3.0 * (s.x + s.y)) * term(index, 11u);
    sum -= 0.4570458 * d.x * (4.0 * s.z - s.x - s.y) * term(index, 12u);
    sum += 1.4453057 * d.z * (s.x - s.y) * term(index, 13u);
    sum -= 0.5900436 * d.x * (s.x - 3.0 * s.y) * term(index, 14u);
  }
  return sum;
}

// Each splat catches a lamp's light by the area that it turns to it.
fn light_on(to: vec3f, axes: mat3x3f, size: vec3f) -> vec3f {
  let from_view = mat3x3f(object.right, object.down, object.ahead);
  let faces = min(size.x, min(size.y, size.z)) / size;
  var light = views[view].light;
  for (var lamp = 0u; lamp < views[view].lamp_count; lamp++) {
    let reach = lamp_reach(views[view].lamps[lamp], to * from_view * object.scale);
    light += views[view].lamps[lamp].light * reach.w *
             length(faces * (from_view * reach.xyz * axes));
  }
  return light;
}

fn colour_of(index: u32, to: vec3f, axes: mat3x3f, size: vec3f, uv: vec2f) -> vec3f {
  let range = f32(1u << (word_of(1u, index) >> 30u));
  var colour = 0.5 + range * colour_step * (unpack4x8unorm(word_of(0u, index)).rgb - 0.5);
  if object.adds_light != 0u {
    colour = to_light(colour);
  }
  colour += range * view_colour(index, normalize(to));
  if object.linear != 0u || object.adds_light != 0u {
    colour = to_display(colour);
  }
  if views[view].tints != 0u {
    let light = select(vec3f(1.0), light_on(to, axes, size), object.lit != 0u);
    colour = tinted(colour, light, length(to) * object.scale, 0.5 * uv / views[view].tangent);
  }
  return select(colour, to_light(colour), views[view].in_light != 0u);
}

// Whether a pixel from `low` to `high` can still change. It looks at every `step`th tile.
fn any_open(low: vec2u, high: vec2u, first: u32, step: u32) -> bool {
  let least = (clamp(low, job.part.xy, job.part.zw - 1u) - job.part.xy) / 4u;
  let most = (clamp(high, job.part.xy, job.part.zw - 1u) - job.part.xy) / 4u;
  let tiles = most / 4u - least / 4u + 1u;
  for (var at = first; at < tiles.x * tiles.y; at += step) {
    let tile = least / 4u + vec2u(at % tiles.x, at / tiles.x);
    let start = (max(least, tile * 4u) - tile * 4u) * vec2u(1u, 4u);
    let end = (min(most - tile * 4u, vec2u(3u)) + 1u) * vec2u(1u, 4u);
    let spans = (vec2u(1u) << end) - (vec2u(1u) << start);
    let open = open_blocks[bin_number(view, tile / 4u) * 16u + tile.y % 4u * 4u + tile.x % 4u];
    if (open & (spans.x * 0x1111u) & spans.y) != 0u {
      return true;
    }
  }
  return false;
}

// One thread looks at all the tiles under a splat, so a large one is taken to show.
fn may_show(low: vec2f, high: vec2f) -> bool {
  if any(high < vec2f(job.part.xy)) || any(low > vec2f(job.part.zw)) {
    return false;
  }
  return job.is_first != 0u || any(high - low > vec2f(f32(bin_side))) ||
         any_open(vec2u(max(low, vec2f(0.0))), vec2u(high), 0u, 1u);
}

// Returns the splat's key, or none if it does not show in this slab.
fn project_splat(chunk: Chunk, index: u32, slot: u32) -> u32 {
  let offset = vec3f(offset_of(index, 0u), offset_of(index, 1u), offset_of(index, 2u));
  let to = offset * chunk.step + chunk.origin - object.eye;
  let depth = dot(to, object.ahead) * object.scale;
  let z = max(depth, views[view].near) / object.scale;
  let uv = vec2f(dot(to, object.right), dot(to, object.down)) / z;
  let widest = stretch_limit * views[view].tangent;
  let flattened = views[view].flattens != 0u && depth > 0.0 && all(abs(uv) < widest);
  if depth < job.near || depth >= job.far || (depth < views[view].near && !flattened) {
    return no_key;
  }
  let held = clamp(uv, -widest, widest);
  let sizes = (vec3u(word_of(1u, index)) >> vec3u(0u, 10u, 20u)) & vec3u(1023u);
  let size = exp(vec3f(sizes) / 64.0 - 10.0) * views[view].focal / z;
  let axes = axes_of(word_of(2u, index));
  let x = size * ((object.right - held.x * object.ahead) * axes);
  let y = size * ((object.down - held.y * object.ahead) * axes);
  let minors = cross(x, y);
  let blur = vec2f(max(views[view].blur_shares.x * object.blur, min(object.blur, least_blur)),
                   views[view].blur_shares.y * object.blur * f32(object.antialiased == 0u));
  let variance = vec2f(dot(x, x), dot(y, y)) + blur.x;
  let spreads = dot(minors, minors) + blur * (dot(x, x) + dot(y, y) + blur);
  let spread = spreads.x;
  let peak = log2(max(f32(word_of(0u, index) >> 24u) * sqrt(spreads.y / spread), 1.0));
  let half_log2e = 0.72134752;
  let reach = sqrt(peak * variance / half_log2e);
  let centre = uv * views[view].focal + vec2f(job.size) / 2.0;
  if peak <= 0.0 || !may_show(centre - reach, centre + reach) {
    return no_key;
  }
  let colour = colour_of(index, to, axes, size, uv);
  let marked = bitcast<f32>((bitcast<u32>(depth) & ~1u) | object.takes_shadow);
  let splat = Projected(centre, sqrt(half_log2e * variance.y / spread), dot(x, y) / variance.y,
                        sqrt(half_log2e / variance.y), marked, pack2x16unorm(colour.rg / 4.0),
                        pack2x16unorm(vec2f(colour.b / 4.0, peak / 8.0)));
  if slot < job.slots_in_buffer {
    projected[slot] = splat;
  } else {
    more_projected[slot - job.slots_in_buffer] = splat;
  }
  if job.wants_survey != 0u {
    let along = size * (object.ahead * axes);
    let rise = vec2f(dot(x, along), dot(y, along));
    let slope = (rise * variance.yx - rise.yx * dot(x, y)) / spread;
    slopes[slot] = pack2x16float(clamp(slope, vec2f(-6e4), vec2f(6e4)));
  }
  values[slot] = slot;
  return bitcast<u32>(depth);
}

fn halves_of(word: u32) -> vec2u {
  return vec2u(word & 0xffffu, word >> 16u);
}

@compute @workgroup_size(256)
fn project(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
           @builtin(local_invocation_index) thread: u32) {
  let number = group.y * groups.x + group.x;
  if number == 0u && thread == 0u {
    atomicStore(&counters[slot_count], job.chunks * 256u);
  }
  if number >= job.chunks {
    return;
  }
  let chunk = chunks[job.first_chunk + number];
  object = objects[chunk.count_object >> 9u];
  view = object.view;
  if object.pages != job.pages {
    return;
  }
  var count = chunk.count_object & 511u;
  if job.is_first == 0u {
    if thread == 0u {
      atomicStore(&chunk_shows, 0u);
    }
    workgroupBarrier();
    if any_open(halves_of(chunk.top_left), halves_of(chunk.bottom_right), thread, 256u) {
      atomicStore(&chunk_shows, 1u);
    }
    workgroupBarrier();
    count *= atomicLoad(&chunk_shows);
  }
  if thread == 0u {
    atomicAdd(&counters[splats_tested], count);
  }
  let slot = number * 256u + thread;
  var key = no_key;
  if thread < count {
    key = project_splat(chunk, chunk.first + thread, slot);
  }
  keys[slot] = key;
}
