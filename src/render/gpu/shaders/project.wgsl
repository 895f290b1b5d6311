// One group projects one chunk. The maths is that of render/cpu/project.cpp.

struct Object {
  eye: vec3f,
  scale: f32,
  right: vec3f,
  first_chunk: u32,
  down: vec3f,
  chunk_count: u32,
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
}

struct Chunk {
  origin: vec3f,
  step: f32,
  first: u32,
  count: u32,
  slot: u32,
  object: u32,
}

@group(0) @binding(1) var<uniform> object: Object;
@group(0) @binding(2) var<storage, read> chunks: array<Chunk>;
// Colours, sizes and rotations, then x, y and z at half a plane each.
@group(0) @binding(3) var<storage, read> cloud: array<u32>;
@group(0) @binding(4) var<storage, read> harmonics: array<u32>;
@group(0) @binding(5) var<storage, read_write> splats: array<Projected>;
@group(0) @binding(6) var<storage, read_write> keys: array<u32>;
@group(0) @binding(7) var<storage, read_write> values: array<u32>;

const least_blur = 0.1;
const stretch_limit = 1.3;
const colour_step = 0.28209479 / 0.15;

fn offset_of(index: u32, axis: u32) -> f32 {
  let word = cloud[(6u + axis) * (object.plane / 2u) + index / 2u];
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
  let words = vec3u(harmonics[at.x / 4u], harmonics[at.y / 4u], harmonics[at.z / 4u]);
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
  var light = shading.light;
  for (var lamp = 0u; lamp < shading.lamp_count; lamp++) {
    let reach = lamp_reach(shading.lamps[lamp], to * from_view * object.scale);
    light += shading.lamps[lamp].light * reach.w * length(faces * (from_view * reach.xyz * axes));
  }
  return light;
}

@compute @workgroup_size(256)
fn project(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
           @builtin(local_invocation_index) thread: u32) {
  let number = group.y * groups.x + group.x;
  let chunk = chunks[object.first_chunk + min(number, object.chunk_count - 1u)];
  if number >= object.chunk_count || thread >= chunk.count {
    return;
  }
  let index = chunk.first + thread;
  let slot = chunk.slot + thread;
  keys[slot] = no_key;

  let offset = vec3f(offset_of(index, 0u), offset_of(index, 1u), offset_of(index, 2u));
  let to = offset * chunk.step + chunk.origin - object.eye;
  let depth = dot(to, object.ahead) * object.scale;
  let z = max(depth, shading.near) / object.scale;
  let uv = vec2f(dot(to, object.right), dot(to, object.down)) / z;
  let flattened = shading.flattens != 0u && depth > 0.0 &&
                  all(abs(uv) < stretch_limit * screen.tangent);
  if depth < shading.near && !flattened {
    return;
  }
  let held = clamp(uv, -stretch_limit * screen.tangent, stretch_limit * screen.tangent);
  let sizes = (vec3u(cloud[object.plane + index]) >> vec3u(0u, 10u, 20u)) & vec3u(1023u);
  let size = exp(vec3f(sizes) / 64.0 - 10.0) * screen.focal / z;
  let axes = axes_of(cloud[2u * object.plane + index]);
  let x = size * ((object.right - held.x * object.ahead) * axes);
  let y = size * ((object.down - held.y * object.ahead) * axes);
  let minors = cross(x, y);
  let blur = vec2f(max(shading.blur_shares.x * object.blur, min(object.blur, least_blur)),
                   shading.blur_shares.y * object.blur * f32(object.antialiased == 0u));
  let variance = vec2f(dot(x, x), dot(y, y)) + blur.x;
  let spreads = dot(minors, minors) + blur * (dot(x, x) + dot(y, y) + blur);
  let spread = spreads.x;
  let stored = unpack4x8unorm(cloud[index]);
  let opacity = 255.0 * stored.a * sqrt(spreads.y / spread);
  let peak = log2(max(opacity, 1.0));
  let half_log2e = 0.72134752;
  let reach = sqrt(peak * variance / half_log2e);
  let centre = uv * screen.focal + vec2f(screen.size) / 2.0;
  if peak <= 0.0 || any(centre + reach < vec2f(screen.part.xy)) ||
      any(centre - reach > vec2f(screen.part.zw)) {
    return;
  }
  let range = f32(1u << (cloud[object.plane + index] >> 30u));
  var colour = 0.5 + range * colour_step * (stored.rgb - 0.5);
  if object.adds_light != 0u {
    colour = to_light(colour);
  }
  colour += range * view_colour(index, normalize(to));
  if object.linear != 0u || object.adds_light != 0u {
    colour = to_display(colour);
  }

  if shading.tints != 0u {
    let light = select(vec3f(1.0), light_on(to, axes, size), object.lit != 0u);
    colour = tinted(colour, light, length(to) * object.scale, 0.5 * uv / screen.tangent);
  }
  if shading.in_light != 0u {
    colour = to_light(colour);
  }
  let marked = bitcast<f32>((bitcast<u32>(depth) & ~1u) | object.takes_shadow);
  splats[slot] = Projected(centre, sqrt(half_log2e * variance.y / spread), dot(x, y) / variance.y,
                           sqrt(half_log2e / variance.y), marked, pack2x16unorm(colour.rg / 4.0),
                           pack2x16unorm(vec2f(colour.b / 4.0, peak / 8.0)));
  keys[slot] = bitcast<u32>(depth);
  values[slot] = slot;
}
