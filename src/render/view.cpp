#include "render/view.h"

#include <cmath>

namespace diorama::render {

Picture cropped(ByteView plane, size_t stride, glm::uvec2 size) {
  Picture picture{size.x, size.y};
  picture.pixels.reserve(size_t{size.x} * size.y * 4);
  for (size_t row = 0; row < size.y; ++row) {
    append(picture.pixels, plane.subspan(row * stride * 4, size_t{size.x} * 4));
  }
  return picture;
}

uint32_t shadow_side(const View& view, uint32_t largest) {
  if (view.plane_size() <= size_t{128} * 128) {
    return 256;
  }
  return view.plane_size() <= size_t{256} * 256 ? 512 : largest;
}

void Rect::add(const Rect& other) {
  if (!other.empty()) {
    *this = empty() ? other : Rect{glm::min(min, other.min), glm::max(max, other.max)};
  }
}

View::View(const Camera& camera, uint32_t picture_width, uint32_t picture_height)
    : width(picture_width),
      height(picture_height),
      eye(to_glm(camera.eye)),
      ahead(unit_or(to_glm(camera.look) - eye, -z_axis)),
      right(unit_or(glm::cross(ahead, to_glm(camera.up)),
                    unit_or(glm::cross(ahead, y_axis), x_axis))),
      down(glm::cross(ahead, right)),
      tangent(vec2(static_cast<float>(width) / height, 1) * std::tan(glm::radians(camera.fov) / 2)),
      focal(height / (2 * tangent.y)) {}

View::View(const Camera& camera, const RenderOptions& options)
    : View(camera, options.width, options.height) {
  // Scans are trained on pictures of about this focal length or more, with their blur added there.
  constexpr float trained_focal = 380;
  near = options.near;
  flattens = !options.exact;
  faintest = options.exact ? 0 : 2;
  last_light = options.exact ? 0 : 0.03F;
  if (!options.exact && focal < trained_focal) {
    blur_shares = glm::mix(vec2(0.3F, 0), vec2(1), focal * focal / (trained_focal * trained_focal));
  }
}

mat4 View::projection() const {
  const auto row = [&](vec3 axis) { return vec4(axis, -glm::dot(axis, eye)); };
  return glm::transpose(
      mat4(row(right) / tangent.x, row(down) / -tangent.y, vec4(0, 0, 0, mesh_near), row(ahead)));
}

Rect View::tiles_under(const Bounds& box) const {
  std::array<vec3, 8> corners{};
  for (int index = 0; index < 8; ++index) {
    const vec3 to = box.corner(index) - eye;
    corners[index] = {glm::dot(to, right), glm::dot(to, down), glm::dot(to, ahead)};
  }
  Bounds seen;
  for (int index = 0; index < 8; ++index) {
    const vec3 corner = corners[index];
    if (corner.z < mesh_near) {
      continue;
    }
    seen.add(corner / corner.z);
    // An edge that runs behind the eye counts up to where it crosses the near plane.
    for (const int axis : {1, 2, 4}) {
      if (const vec3 other = corners[index ^ axis]; other.z < mesh_near) {
        seen.add(glm::mix(corner, other, (corner.z - mesh_near) / (corner.z - other.z)) /
                 mesh_near);
      }
    }
  }
  const vec2 size(width, height);
  const vec2 low = size / 2.0F + focal * vec2(seen.min) - 1.0F;
  const vec2 high = size / 2.0F + focal * vec2(seen.max) + 1.0F;
  if (const bool seen = high.x > 0 && high.y > 0 && low.x < size.x && low.y < size.y; !seen) {
    return {};
  }
  return {glm::uvec2(glm::max(low, 0.0F)) / tile_side * tile_side,
          (glm::uvec2(glm::min(high, size - 1.0F)) / tile_side + 1U) * tile_side};
}

}  // namespace diorama::render
