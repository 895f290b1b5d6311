// ImGui's triangles. Colours are display values, and are blended as such.

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) colour: vec4f,
}

// The window's size, in the units of ImGui's positions.
@group(0) @binding(0) var<uniform> size: vec2f;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var image: texture_2d<f32>;

@vertex
fn place(@location(0) at: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Corner {
  return Corner(vec4f((at / size * 2 - 1) * vec2f(1, -1), 0, 1), uv, colour);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
  return corner.colour * textureSample(image, smooth_sampler, corner.uv);
}
