#include "assets/models/model.h"

namespace diorama::assets {
namespace {

constexpr uint32_t sides = 32;

/// Joins the last rows of vertices, `across` in each, with triangles.
void join(Primitive& primitive, uint32_t across, uint32_t rows) {
  const auto first = static_cast<uint32_t>(primitive.vertices.size()) - across * rows;
  for (uint32_t cell = 0; cell < (across - 1) * (rows - 1); ++cell) {
    const uint32_t at = first + cell + cell / (across - 1);
    primitive.indices.append_range(
        std::array{at, at + across, at + 1, at + 1, at + across, at + across + 1});
  }
}

void add_square(Primitive& primitive, vec3 normal, vec3 up, float out) {
  for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)}) {
    primitive.vertices.push_back(
        {normal * out + glm::cross(up, normal) * (2 * uv.x - 1) + up * (1 - 2 * uv.y),
         normal,
         {uv, uv}});
  }
  join(primitive, 2, 2);
}

/// Turns a profile about y, top first. Each point is a radius, a height and the same for its
/// normal.
void add_turned(Primitive& primitive, const std::vector<vec4>& profile) {
  for (size_t row = 0; row < profile.size(); ++row) {
    for (uint32_t side = 0; side <= sides; ++side) {
      const vec2 uv(1.0F * side / sides, row / (profile.size() - 1.0F));
      const vec3 out = yaw_turn(360.0F * (side % sides) / sides) * z_axis;
      const vec4 point = profile[row];
      primitive.vertices.push_back({out * point.x + y_axis * point.y,
                                    glm::normalize(out * point.z + y_axis * point.w),
                                    {uv, uv}});
    }
  }
  join(primitive, sides + 1, profile.size());
}

}  // namespace

Model primitive_model(PrimitiveShape shape) {
  Primitive primitive;
  if (shape == PrimitiveShape::plane) {
    add_square(primitive, y_axis, -z_axis, 0);
  } else if (shape == PrimitiveShape::cube) {
    for (const vec3 normal : {x_axis, -x_axis, y_axis, -y_axis, z_axis, -z_axis}) {
      add_square(primitive, normal, normal.y == 0 ? y_axis : -z_axis, 1);
    }
  } else if (shape == PrimitiveShape::sphere) {
    std::vector<vec4> profile;
    for (uint32_t row = 0; row <= sides / 2; ++row) {
      const vec2 point(std::sin(2 * pi * row / sides), std::cos(2 * pi * row / sides));
      profile.emplace_back(point, point);
    }
    add_turned(primitive, profile);
  } else {
    const float top = shape == PrimitiveShape::cylinder ? 1 : 0;
    if (top != 0) {
      add_turned(primitive, {{0, 1, 0, 1}, {1, 1, 0, 1}});
    }
    add_turned(primitive, {{top, 1, 2, 1 - top}, {1, -1, 2, 1 - top}});
    add_turned(primitive, {{1, -1, 0, -1}, {0, -1, 0, -1}});
  }
  return model_of({primitive}, {{.metallic = 0, .roughness = 0.9F}});
}

}  // namespace diorama::assets
