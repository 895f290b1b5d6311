// What follows a slab. `close_tiles` marks the pixels that no later slab can change, and after the
// last one `finish_tiles` writes the picture. Both write the depths and ids that have been found.

@group(0) @binding(6) var picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(7) var sky: texture_2d<f32>;
@group(0) @binding(10) var<storage, read> slopes: array<u32>;
@group(0) @binding(14) var mesh_depths: texture_depth_2d;
@group(0) @binding(15) var mesh_things: texture_2d<u32>;  // Each is one more than the index.
@group(0) @binding(16) var depths: texture_storage_2d<r32float, write>;
@group(0) @binding(17) var things: texture_storage_2d<r32uint, write>;
@group(0) @binding(18) var<storage, read_write> still_open: array<u32>;

// A splat's depth is followed no farther than this many times nearer or farther than its middle.
const most_depth_change = 1.25;

// A pixel has the depth and thing of the nearer of its mesh and the splat that half covers it.
fn write_survey(pixel: vec2u, hit: u32) {
  let at = views[view].corner + pixel;
  let nearness = textureLoad(mesh_depths, at, 0);
  var depth = select(0.0, job.mesh_near / nearness, nearness > 0.0);
  var thing = textureLoad(mesh_things, at, 0).x - 1u;
  if hit != no_hit {
    let slot = pair_values[hit - 1u];
    let splat = splat_at(slot);
    let rise = dot(unpack2x16float(slopes[slot]), vec2f(pixel) + 0.5 - splat.centre);
    let own = splat.depth *
        clamp(1.0 + rise / views[view].focal, 1.0 / most_depth_change, most_depth_change);
    if depth == 0.0 || own < depth {
      depth = own;
      thing = objects[object_at(slot)].thing;
    }
  }
  textureStore(depths, at, vec4f(depth));
  textureStore(things, at, vec4u(thing));
}

// A slab's splats are gone after it, so its hits are written at once.
fn write_hits(quad: Quad, is_last: bool) {
  var hits = sums[place_of(quad, first_hit)];
  for (var corner = 0u; corner < 4u; corner++) {
    let hit = hits[corner];
    if is_inside(quad)[corner] && hit != hit_is_written && (is_last || hit != no_hit) {
      write_survey(pixel_of(quad, corner), hit);
      hits[corner] = hit_is_written;
    }
  }
  sums[place_of(quad, first_hit)] = hits;
}

// A scanned wall has pinholes, for which all the rooms behind it would be drawn. So a block is also
// finished when its light has a root mean square under this, which costs 42 dB at worst.
const dim_light = 0.008;

var<workgroup> open: atomic<u32>;
var<workgroup> squares: array<f32, 64>;

@compute @workgroup_size(64)
fn close_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let quad = quad_of(group.y, group.x, thread);
  if job.wants_survey != 0u {
    write_hits(quad, false);
  }
  if thread == 0u {
    atomicStore(&open, 0u);
  }
  let left = vec4f(is_inside(quad)) * light_left(quad) * let_by(read_meshes(quad), job.far);
  squares[thread] = dot(left, left);
  workgroupBarrier();
  let in_block =
      squares[thread] + squares[thread ^ 1u] + squares[thread ^ 8u] + squares[thread ^ 9u];
  if any(left >= vec4f(job.no_light)) && in_block > 16.0 * dim_light * dim_light {
    atomicOr(&open, 1u << (thread / 16u * 4u + thread % 8u / 2u));
  }
  workgroupBarrier();
  if thread == 0u {
    still_open[quad.tile] = atomicLoad(&open);
  }
}

// A channel, times its coverage, in the space in which the splats blend.
fn blended_channel(colours: vec4u, channel: u32) -> vec4f {
  let shown = channel_of(colours, channel);
  if views[view].in_light == 0u {
    return shown;
  }
  let covered = max(channel_of(colours, 3u), vec4f(1e-6));
  let whole = shown / covered;
  return covered * vec4f(to_light(whole.xyz), to_light(whole.www).x);
}

// The share of the splats' colour that shadows leave.
fn lit_share(quad: Quad) -> vec4f {
  var lit = vec4f(1.0);
  if views[view].shade > 0.0 {
    let weights = high_half(sums[place_of(quad, before_front_surface)]);
    let codes = vec4f(sums[place_of(quad, surface_depths)]);
    for (var corner = 0u; corner < 4u; corner++) {
      if weights[corner] > 0.0 {
        lit[corner] -= min(4.0 * weights[corner] / whole_surface, 1.0) *
            shadow_on(vec2f(pixel_of(quad, corner)) + 0.5,
                      depth_of(codes[corner] / weights[corner]));
      }
    }
  }
  return lit;
}

fn sky_behind(quad: Quad) -> vec4u {
  var colours = vec4u(views[view].background);
  for (var corner = 0u; corner < 4u && views[view].has_sky != 0u; corner++) {
    if is_inside(quad)[corner] {
      colours[corner] =
          pack4x8unorm(textureLoad(sky, views[view].corner + pixel_of(quad, corner), 0));
    }
  }
  return colours;
}

fn write_colours(quad: Quad) {
  let first = sums[place_of(quad, red_green)];
  let lit = lit_share(quad) / whole_colour;
  var colour = mat3x4f(low_half(first) * lit, high_half(first) * lit,
                       low_half(sums[place_of(quad, blue_covered)]) * lit);
  let light = light_left(quad);
  let meshes = read_meshes(quad);
  let before = sums[place_of(quad, before_opaque_glass)];
  let on_opaque = 1.0 - low_half(before) / whole_share;
  let on_glass = 1.0 - high_half(before) / whole_share;
  let on_front = 1.0 - low_half(sums[place_of(quad, before_front_surface)]) / whole_share;
  let behind_all = sky_behind(quad);
  for (var channel = 0u; channel < 3u; channel++) {
    let behind = on_opaque * blended_channel(meshes.opaque.colours, channel) +
                 light * meshes.opaque.through * blended_channel(behind_all, channel);
    let between = on_glass * blended_channel(meshes.glass.colours, channel) +
                  meshes.glass.through * behind;
    colour[channel] += on_front * blended_channel(meshes.front.colours, channel) +
                       meshes.front.through * between;
  }
  let pixels = transpose(colour);
  for (var corner = 0u; corner < 4u; corner++) {
    if is_inside(quad)[corner] {
      let shown = select(pixels[corner], to_display(pixels[corner]), views[view].in_light != 0u);
      textureStore(picture, views[view].corner + pixel_of(quad, corner), vec4f(shown, 1.0));
    }
  }
}

@compute @workgroup_size(64)
fn finish_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  // A frame that lacked the room for its pairs leaves the last picture as it is.
  if atomicLoad(&counters[most_pairs]) > job.pair_capacity {
    return;
  }
  let quad = quad_of(group.y, group.x, thread);
  if job.wants_survey != 0u {
    write_hits(quad, true);
  }
  if job.wants_colour != 0u {
    write_colours(quad);
  }
}
