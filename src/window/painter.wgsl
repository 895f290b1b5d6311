// Rectangles that each show one image. Colours are display values, and are blended as such.

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) light: f32,
}

@group(0) @binding(0) var smooth_sampler: sampler;
@group(0) @binding(1) var image: texture_2d<f32>;

// `area` is the top left corner and the size, in shares of the window's width and height.
@vertex
fn place(@builtin(vertex_index) index: u32, @location(0) area: vec4f, @location(1) light: f32) -> Corner {
  let uv = vec2f(f32(index & 1), f32(index >> 1));
  return Corner(vec4f(((area.xy + uv * area.zw) * 2 - 1) * vec2f(1, -1), 0, 1), uv, light);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
  return vec4f(vec3f(corner.light), 1) * textureSample(image, smooth_sampler, corner.uv);
}
