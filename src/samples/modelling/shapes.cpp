#include "samples/modelling/shapes.h"

#include <algorithm>

namespace diorama::samples {
namespace {

/// Of the unit square: wide enough that rounding does not show in a slope.
constexpr float slope_step = 0.004F;

/// A quadratic B-spline from the first point to the last. It never overshoots its points.
template <class Point>
Point curve_at(const std::vector<Point>& points, float share) {
  const int spans = static_cast<int>(points.size()) - 2;
  if (spans == 0) {
    return glm::mix(points[0], points[1], share);
  }
  const int span = std::clamp(static_cast<int>(share * spans), 0, spans - 1);
  const float within = share * spans - span;
  const Point corner = points[span + 1];
  const Point start = glm::mix(points[span], corner, span == 0 ? 0.0F : 0.5F);
  const Point end = glm::mix(points[span + 2], corner, span == spans - 1 ? 0.0F : 0.5F);
  return glm::mix(glm::mix(start, corner, within), glm::mix(corner, end, within), within);
}

int curve_facets(size_t points) {
  return std::max(1, 4 * (static_cast<int>(points) - 2));
}

/// Enough to keep a circle within about a millimetre of round.
int round_facets(float radius) {
  return std::clamp(static_cast<int>(70 * std::sqrt(radius)), 6, 40);
}

vec2 on_circle(float turns) {
  return {std::cos(2 * pi * turns), std::sin(2 * pi * turns)};
}

Patch revolved(const auto& profile, int facets, float widest) {
  return {[profile](vec2 where) {
            const vec2 point = profile(where.x);
            const vec2 round = point.x * on_circle(where.y);
            return vec3(round.x, point.y, round.y);
          },
          {facets, round_facets(widest)}};
}

}  // namespace

vec3 Patch::normal_at(vec2 where) const {
  where = glm::clamp(where, slope_step, 1 - slope_step);
  const auto slope = [&](vec2 step) { return unit_or(at(where + step) - at(where - step), {}); };
  return unit_or(glm::cross(slope({slope_step, 0}), slope({0, slope_step})), y_axis);
}

vec2 Patch::size() const {
  constexpr int steps = 16;
  vec2 size(0);
  for (int step = 0; step < steps; ++step) {
    const float from = static_cast<float>(step) / steps;
    const float to = from + 1.0F / steps;
    size += vec2(glm::distance(at({from, 0.5F}), at({to, 0.5F})),
                 glm::distance(at({0.5F, from}), at({0.5F, to})));
  }
  return size;
}

Shape sheet(vec3 corner, vec3 along, vec3 across) {
  return {{[=](vec2 where) { return corner + where.x * along + where.y * across; }}};
}

Shape box(vec3 corner, vec3 opposite) {
  const vec3 middle = (corner + opposite) / 2.0F;
  const mat3 reach(Pose().matrix(glm::abs(opposite - middle)));
  Shape faces;
  for (int face = 0; face < 6; ++face) {
    const vec3 out = reach[face % 3] * (face < 3 ? 1.0F : -1.0F);
    vec3 along = reach[(face + 1) % 3];
    vec3 across = reach[(face + 2) % 3];
    if (glm::length(across) > glm::length(along)) {
      std::swap(along, across);
    }
    across *= glm::sign(glm::dot(glm::cross(along, across), out));
    faces.push_back(sheet(middle + out - along - across, 2.0F * along, 2.0F * across).front());
  }
  return faces;
}

Shape beam(vec3 from, vec3 to, vec2 section) {
  return placed(box({-section / 2.0F, 0}, {section / 2.0F, glm::distance(from, to)}),
                {from, aimed(to - from)});
}

Shape rod(vec3 from, vec3 to, float radius) {
  const float length = glm::distance(from, to);
  return placed(turned_sharp({{0, 0}, {radius, 0}, {radius, length}, {0, length}}),
                {from, aimed(to - from) * turn_about(x_axis, 90)});
}

Shape blob(vec3 centre, vec3 radii, float squareness) {
  const int facets = round_facets(glm::length(radii));
  const auto at = [=](vec2 where) {
    const vec2 down = on_circle(where.x / 2);
    const vec2 round = down.y * on_circle(where.y);
    const vec3 direction(round.x, -down.x, round.y);
    const float sum = glm::dot(glm::pow(glm::abs(direction), vec3(squareness)), vec3(1));
    return centre + radii * direction / std::pow(sum, 1 / squareness);
  };
  // Even counts put points on the axes, so the mesh is as large as its radii say.
  return {{at, {facets / 4 * 2 + 2, facets / 4 * 4 + 4}}};
}

Shape ring(float radius, float height, vec2 section) {
  const auto profile = [=](float share) {
    return vec2(radius, height) + section * on_circle(share);
  };
  return {revolved(profile, round_facets(section.x), radius)};
}

Shape turned(std::vector<vec2> profile) {
  const float widest = std::ranges::max(profile, {}, [](vec2 point) { return point.x; }).x;
  const int facets = curve_facets(profile.size());
  return {revolved([points = std::move(profile)](float share) { return curve_at(points, share); },
                   facets, widest)};
}

Shape turned_sharp(const std::vector<vec2>& profile) {
  Shape bands;
  for (size_t point = 1; point < profile.size(); ++point) {
    bands.push_back(turned({profile[point - 1], profile[point]}).front());
  }
  return bands;
}

Shape tube(std::vector<vec4> path) {
  // The cross-section is laid out from the axis that the path runs least along.
  vec3 travel(0);
  float widest = path.front().w;
  for (size_t point = 1; point < path.size(); ++point) {
    travel = glm::max(travel, glm::abs(unit_or(path[point] - path[point - 1], {})));
    widest = std::max(widest, path[point].w);
  }
  const vec3 reference = std::ranges::min({x_axis, y_axis, z_axis}, {},
                                          [&](vec3 axis) { return glm::dot(axis, travel); });
  const glm::ivec2 facets(curve_facets(path.size()), round_facets(widest));
  auto at = [path = std::move(path), reference](vec2 where) {
    const vec4 middle = curve_at(path, where.x);
    const vec3 ahead = unit_or(
        curve_at(path, where.x + slope_step) - curve_at(path, where.x - slope_step), y_axis);
    const vec3 side = glm::normalize(reference - ahead * glm::dot(reference, ahead));
    const vec2 round = middle.w * on_circle(where.y);
    return vec3(middle) + round.x * side + round.y * glm::cross(side, ahead);
  };
  return {{std::move(at), facets}};
}

Shape placed(Shape shape, const Pose& pose, vec3 scale) {
  for (Patch& patch : shape) {
    patch.at = [inner = std::move(patch.at), pose, scale](vec2 where) {
      return pose * (scale * inner(where));
    };
  }
  return shape;
}

Shape portion(Shape shape, vec2 from, vec2 to) {
  for (Patch& patch : shape) {
    patch.at = [inner = std::move(patch.at), from, to](vec2 where) {
      return inner(glm::mix(from, to, where));
    };
    patch.facets = glm::ceil(vec2(patch.facets) * (to - from));
  }
  return shape;
}

quat aimed(vec3 direction) {
  const vec3 ahead = glm::normalize(direction);
  const vec3 left = unit_or(glm::cross(y_axis, ahead), x_axis);
  return glm::quat_cast(mat3(left, glm::cross(ahead, left), ahead));
}

quat turn_about(vec3 axis, float degrees) {
  return glm::angleAxis(glm::radians(degrees), axis);
}

std::vector<vec2> grid_points(glm::ivec2 cells) {
  std::vector<vec2> points;
  for (int row = 0; row <= cells.y; ++row) {
    for (int column = 0; column <= cells.x; ++column) {
      points.push_back(vec2(column, row) / vec2(cells));
    }
  }
  return points;
}

void add_grid_triangles(std::vector<uint32_t>& indices, uint32_t first, glm::ivec2 cells) {
  const uint32_t stride = cells.x + 1;
  for (int row = 0; row < cells.y; ++row) {
    for (int column = 0; column < cells.x; ++column) {
      const uint32_t at = first + row * stride + column;
      indices.insert(indices.end(),
                     {at, at + 1, at + stride + 1, at, at + stride + 1, at + stride});
    }
  }
}

void add_facets(TriangleMesh& mesh, const Shape& shape) {
  for (const Patch& patch : shape) {
    add_grid_triangles(mesh.indices, mesh.positions.size(), patch.facets);
    for (const vec2 where : grid_points(patch.facets)) {
      mesh.positions.push_back(patch.at(where));
    }
  }
}

}  // namespace diorama::samples
