struct Instance {
  matrix: mat4x4f,
  opacity: f32,
  first_joint: u32,
  nearer: f32,  // The share of the way to the eye by which an overlay is brought forward.
  mirrored: f32,
  morph_eye: vec3f,
  morph_from: f32,
  morph_to: f32,
  thing: u32,
}

struct Map {
  u: vec3f,
  uv_set: u32,
  v: vec3f,
  present: u32,
}

struct Material {
  colour: vec4f,
  glow: vec3f,
  metallic: f32,
  roughness: f32,
  normal_scale: f32,
  occlusion_strength: f32,
  transmission: f32,
  alpha_cutoff: f32,
  blends: u32,
  unlit: u32,
  layered: u32,
  maps: array<Map, 6>,
}

@group(0) @binding(1) var<storage, read> instances: array<Instance>;
@group(0) @binding(2) var<storage, read> joints: array<mat4x4f>;

@group(0) @binding(5) var nearest_glass: texture_depth_multisampled_2d;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var colour_map: texture_2d<f32>;
@group(1) @binding(2) var colour_sampler: sampler;
@group(1) @binding(3) var surface_map: texture_2d<f32>;
@group(1) @binding(4) var surface_sampler: sampler;
@group(1) @binding(5) var normal_map: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var occlusion_map: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var glow_map: texture_2d<f32>;
@group(1) @binding(10) var glow_sampler: sampler;
@group(1) @binding(11) var transmission_map: texture_2d<f32>;
@group(1) @binding(12) var transmission_sampler: sampler;

// Set for each pipeline.
override for_shadow = false;
override cuts = false;       // May discard, which costs the early depth test.
override has_faces = true;   // False for points and lines.

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec4f,
  @location(3) colour: vec4f,
  @location(4) tangent: vec4f,
  @builtin(instance_index) instance: u32,
}

struct Point {
  @builtin(position) @invariant clip: vec4f,
  // At the centroid, so that a sliver is not shaded from values far outside it.
  @location(0) @interpolate(perspective, centroid) normal: vec3f,
  @location(1) @interpolate(perspective, centroid) colour: vec4f,
  @location(2) from_eye: vec3f,
  @location(3) uv: vec4f,
  @location(4) @interpolate(flat) opacity: f32,
  @location(5) tangent: vec4f,  // Zero when the file has none.
  @location(6) @interpolate(flat) thing: u32,
}

fn place(vertex: Vertex, matrix: mat4x4f) -> Point {
  let instance = instances[vertex.instance];
  let position = (matrix * vec4f(vertex.position, 1.0)).xyz;
  // The cofactors turn normals rightly under any scale, even one that flattens.
  let cofactors = mat3x3f(cross(matrix[1].xyz, matrix[2].xyz), cross(matrix[2].xyz, matrix[0].xyz),
                          cross(matrix[0].xyz, matrix[1].xyz));
  let normal = cofactors * vertex.normal * instance.mirrored;
  var clip = frame.projection * vec4f(mix(position, frame.eye, instance.nearer), 1.0);
  if for_shadow {
    clip = frame.to_shadow * vec4f(position, 1.0);
  }
  let tangent = (matrix * vec4f(vertex.tangent.xyz, 0.0)).xyz;
  return Point(clip, normal / max(length(normal), 1e-30), vertex.colour, position - frame.eye,
               vertex.uv, instance.opacity,
               vec4f(tangent / max(length(tangent), 1e-30), vertex.tangent.w * instance.mirrored),
               instance.thing);
}

@vertex
fn rigid(vertex: Vertex) -> Point {
  return place(vertex, instances[vertex.instance].matrix);
}

fn pull_of(at: vec4u, weights: vec4f) -> mat4x4f {
  return joints[at.x] * weights.x + joints[at.y] * weights.y + joints[at.z] * weights.z +
         joints[at.w] * weights.w;
}

@vertex
fn skinned(vertex: Vertex, @location(5) numbers: vec4u, @location(6) weights: vec4f,
           @location(7) more_numbers: vec4u, @location(8) more_weights: vec4f) -> Point {
  let first = instances[vertex.instance].first_joint;
  var skin = pull_of(first + numbers, weights);
  if any(more_weights > vec4f(0.0)) {
    skin += pull_of(first + more_numbers, more_weights);
  }
  return place(vertex, instances[vertex.instance].matrix * skin);
}

// A patch's coordinates hold where the vertex morphs to and the terrain's side, and its colour
// holds the normal there.
@vertex
fn terrain(given: Vertex) -> Point {
  let instance = instances[given.instance];
  let away = length(vec3f(given.position.xz - instance.morph_eye.xz, instance.morph_eye.y));
  let share = saturate((away - instance.morph_from) / (instance.morph_to - instance.morph_from));
  let position = select(mix(given.position, given.uv.xyz, share), given.uv.xyz, share == 1.0);
  let normal = mix(given.normal, given.colour.xyz * 2.0 - 1.0, share);
  let uv = vec4f(position.xz, position.xz / given.uv.w + vec2f(0.0, 1.0));
  return place(Vertex(position, normal, uv, vec4f(1.0), vec4f(0.0), given.instance),
               instance.matrix);
}

fn uv_for(point: Point, map: Map) -> vec2f {
  let uv = vec3f(select(point.uv.xy, point.uv.zw, map.uv_set != 0u), 1.0);
  return vec2f(dot(map.u, uv), dot(map.v, uv));
}

fn read(point: Point, number: u32, image: texture_2d<f32>, how: sampler) -> vec4f {
  if material.maps[number].present == 0u {
    return vec4f(1.0);
  }
  return textureSample(image, how, uv_for(point, material.maps[number]));
}

// A map in its usual role, which it does not have in a layered material.
fn detail(point: Point, number: u32, image: texture_2d<f32>, how: sampler) -> vec4f {
  if material.layered != 0u {
    return vec4f(1.0);
  }
  return read(point, number, image, how);
}

fn layers(point: Point) -> vec4f {
  let present = vec4u(material.maps[0].present, material.maps[1].present, material.maps[2].present,
                      material.maps[3].present);
  let weights = read(point, 4u, glow_map, glow_sampler) * vec4f(present) +
      vec4f(1e-4, 0.0, 0.0, 0.0);
  let colours = mat4x4f(read(point, 0u, colour_map, colour_sampler),
                        read(point, 1u, surface_map, surface_sampler),
                        read(point, 2u, normal_map, normal_sampler),
                        read(point, 3u, occlusion_map, occlusion_sampler));
  return colours * weights / dot(weights, vec4f(1.0));
}

fn base_colour(point: Point) -> vec4f {
  if material.layered != 0u {
    return material.colour * layers(point);
  }
  return material.colour * point.colour * read(point, 0u, colour_map, colour_sampler);
}

// A model fades in by leaving out pixels, so that it needs no sorting.
fn is_cut(point: Point, alpha: f32) -> bool {
  let pattern = fract(dot(in_picture(point.clip), vec2f(0.7548777, 0.5698403)));
  return cuts && (alpha < material.alpha_cutoff || point.opacity <= pattern);
}

// Where a file has no tangents, they come from how position and uv change across the screen.
fn bumped(point: Point, normal: vec3f, side: f32) -> vec3f {
  let uv = uv_for(point, material.maps[2]);
  let bump = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
  let across = cross(dpdy(point.from_eye), normal);
  let along = cross(normal, dpdx(point.from_eye));
  let handed = sign(dot(dpdx(point.from_eye), across)) * side;
  var tangent = (across * dpdx(uv.x) + along * dpdy(uv.x)) * handed;
  // A map's green points up, and glTF's v runs down.
  var bitangent = -(across * dpdx(uv.y) + along * dpdy(uv.y)) * handed;
  if dot(point.tangent.xyz, point.tangent.xyz) > 1e-6 {
    tangent = (point.tangent.xyz - normal * dot(normal, point.tangent.xyz)) * side;
    bitangent = cross(normal, point.tangent.xyz) * point.tangent.w;
  }
  let slope = bump.x * tangent / max(length(tangent), 1e-30) +
      bump.y * bitangent / max(length(bitangent), 1e-30);
  return normalize(slope * material.normal_scale + max(bump.z, 1e-3) * normal);
}

// Display values, times coverage.
fn colour_of(point: Point, front: bool) -> vec4f {
  let base = base_colour(point);
  let position = frame.eye + point.from_eye;
  let smooth_normal = dot(point.normal, point.normal) > 1e-6;
  var light = base.rgb;
  var covered = 1.0;
  if material.unlit == 0u {
    let side = select(-1.0, 1.0, front || !has_faces);
    let flat_normal = normalize(cross(dpdy(point.from_eye), dpdx(point.from_eye)));
    let face = select(flat_normal, normalize(point.normal) * side, smooth_normal);
    var normal = face;
    if material.maps[2].present != 0u && material.layered == 0u {
      normal = bumped(point, face, side);
    }
    let packed = detail(point, 1u, surface_map, surface_sampler);
    let metallic = material.metallic * packed.b;
    // Glass is a faint veil of its own colour, with its reflections whole.
    let clear = material.transmission * (1.0 - metallic) *
        detail(point, 5u, transmission_map, transmission_sampler).r;
    covered = 1.0 - 0.75 * clear;
    let occlusion = mix(1.0, detail(point, 3u, occlusion_map, occlusion_sampler).r,
        material.occlusion_strength);
    let glow = material.glow * detail(point, 4u, glow_map, glow_sampler).rgb;
    if has_faces || smooth_normal {
      light = tone_map(glow + shade(Surface(position, normal, face, base.rgb * (1.0 - metallic),
                                            mix(vec3f(0.04), base.rgb, metallic) / covered,
                                            material.roughness * packed.g, occlusion)));
    }
  }
  if is_cut(point, base.a) {
    discard;
  }
  let alpha = covered * select(1.0, base.a, material.blends != 0u);
  return vec4f(graded(to_display(fogged(light, position)), in_picture(point.clip)), 1.0) * alpha;
}

@fragment
fn colour(point: Point, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  return colour_of(point, front);
}

// Depth is reversed. A driver may give the depth of the pixel's middle, and not of the sample.
fn is_nearest(point: Point, which: u32) -> bool {
  let slack = 1e-5 * point.clip.z + 0.5 * fwidth(point.clip.z);
  return point.clip.z + slack >= textureLoad(nearest_glass, vec2u(point.clip.xy), i32(which));
}

@fragment
fn colour_behind(point: Point, @builtin(front_facing) front: bool,
                 @builtin(sample_index) which: u32) -> @location(0) vec4f {
  let nearest = is_nearest(point, which);
  let shown = colour_of(point, front);
  if nearest {
    discard;
  }
  return shown;
}

@fragment
fn cut_behind(point: Point, @builtin(sample_index) which: u32) {
  let nearest = is_nearest(point, which);
  if is_cut(point, base_colour(point).a) || nearest {
    discard;
  }
}

// For passes that draw depth alone.
@fragment
fn cut_only(point: Point) {
  if cuts && is_cut(point, base_colour(point).a) {
    discard;
  }
}

// One more than the index of the thing, so that a cleared pixel has none.
@fragment
fn thing_of(point: Point) -> @location(0) u32 {
  if cuts && is_cut(point, base_colour(point).a) {
    discard;
  }
  return point.thing + 1u;
}
