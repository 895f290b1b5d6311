#include "make/cutting/solids.h"

#include <algorithm>
#include <ranges>

#include "physics/shape.h"

namespace diorama::make::cutting {
namespace {

using Triangle = std::array<vec3, 3>;

Triangle triangle_of(const TriangleMesh& mesh, size_t first) {
  return {mesh.positions[mesh.indices[first]], mesh.positions[mesh.indices[first + 1]],
          mesh.positions[mesh.indices[first + 2]]};
}

bool meet(const Bounds& one, const Bounds& other) {
  return glm::all(glm::lessThanEqual(one.min, other.max)) &&
         glm::all(glm::lessThanEqual(other.min, one.max));
}

void add_triangle(TriangleMesh& mesh, const Triangle& corners) {
  if (glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) > 1e-6F) {
    for (const vec3 corner : corners) {
      mesh.indices.push_back(mesh.positions.size());
      mesh.positions.push_back(corner);
    }
  }
}

/// The corners of the convex outline of some points from above, in order.
std::vector<vec3> outline_of(std::vector<vec3> points) {
  std::ranges::sort(points, {}, [](vec3 point) { return std::pair(point.x, point.z); });
  std::vector<vec3> outline;
  for (int half = 0; half < 2; ++half) {
    const size_t first = outline.size();
    for (const vec3 point : points) {
      while (outline.size() >= first + 2 &&
             glm::cross(outline.back() - outline.end()[-2], point - outline.end()[-2]).y <= 1e-7F) {
        outline.pop_back();
      }
      outline.push_back(point);
    }
    outline.resize(outline.size() - size_t{!points.empty()});
    std::ranges::reverse(points);
  }
  return outline;
}

class Flattener {
 public:
  Flattener(const TriangleMesh& mesh, const Selection& selection) : selection_(selection) {
    TriangleMesh round;
    const Bounds wider = selection.region.bounds(0.5F);
    for (size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
      if (const Triangle corners = triangle_of(mesh, first); meet(Bounds::of(corners), wider)) {
        add_triangle(round, corners);
      }
    }
    old_ = physics::mesh_shape_if_any(round).value_or(physics::Shape());
    find_ground();
  }

  /// Adds what becomes of a triangle, and returns false if that is the triangle itself.
  // NOLINTNEXTLINE(misc-no-recursion): each call halves the longest side
  bool press(Triangle corners, std::vector<Triangle>& pieces) {
    if (!meet(Bounds::of(corners), reach_) ||
        std::ranges::all_of(corners, [&](vec3 point) { return is_ground(point); })) {
      return false;
    }
    const vec3 sides(glm::distance(corners[0], corners[1]), glm::distance(corners[1], corners[2]),
                     glm::distance(corners[2], corners[0]));
    if (sides[longest_axis(sides)] < longest_side_) {
      return press_small(corners, pieces);
    }
    std::ranges::rotate(corners, corners.begin() + longest_axis(sides));
    const vec3 middle = (corners[0] + corners[1]) / 2.0F;
    const std::array<Triangle, 2> halves{
        {{corners[0], middle, corners[2]}, {middle, corners[1], corners[2]}}};
    const std::array changed{press(halves[0], pieces), press(halves[1], pieces)};
    if (changed[0] != changed[1]) {
      pieces.push_back(halves[changed[0] ? 1 : 0]);
    }
    return changed[0] || changed[1];
  }

  /// One polygon stands for all that has been pressed flat, since things catch on the edges of
  /// many.
  void add_floor(TriangleMesh& mesh) const {
    const std::vector<vec3> outline = outline_of(flat_);
    for (size_t corner = 2; corner < outline.size(); ++corner) {
      add_triangle(mesh, {outline[0], outline[corner - 1], outline[corner]});
    }
  }

 private:
  /// The floor that is solid may lie a little over or under the one that is drawn.
  void find_ground() {
    const std::vector<Plane> planes = selection_.surfaces.all();
    if (planes.empty()) {
      return;
    }
    Plane ground = planes[0];
    const Region& region = selection_.region;
    std::vector<float> heights;
    for (int spot = 0; spot < 32 && old_ && selection_.surfaces.floor; ++spot) {
      const vec3 way = yaw_turn(spot * 360.0F / 32) * z_axis;
      const vec3 round = way * (region.half + 0.1F) / std::max(std::abs(way.x), std::abs(way.z));
      if (const auto hit =
              old_.cast(ground.foot_of(region.pose * round) + y_axis * 0.1F, -y_axis, 0.2F)) {
        heights.push_back(ground.height(hit->point));
      }
    }
    std::ranges::sort(heights);
    ground.offset += heights.empty() ? 0 : heights[heights.size() / 2];
    ground_ = ground;
  }

  [[nodiscard]] bool is_ground(vec3 point) const {
    return ground_ && ground_->height(point) < 0.004F;
  }

  /// Whether there is floor under a point, on its side that is away from the object. An opening
  /// there leads to no void.
  [[nodiscard]] bool overhangs(vec3 point) const {
    if (!selection_.surfaces.floor || !ground_ || !old_ || ground_->height(point) < 0.2F) {
      return false;
    }
    const vec3 away = unit_or((point - selection_.region.pose.position) * vec3(1, 0, 1), x_axis);
    return std::ranges::any_of(std::array{0.1F, 0.2F}, [&](float metres) {
      return old_.cast(ground_->foot_of(point + away * metres) + y_axis * 0.18F, -y_axis, 0.3F)
          .has_value();
    });
  }

  bool press_small(Triangle corners, std::vector<Triangle>& pieces) {
    const auto is_object = [&](vec3 point) {
      return !is_ground(point) && selection_.owns_solid(point);
    };
    if (std::ranges::none_of(corners, is_object)) {
      return false;
    }
    const bool is_open = std::ranges::all_of(
        corners, [&](vec3 point) { return is_object(point) || overhangs(point); });
    if (!ground_) {
      return true;
    }
    for (vec3& corner : corners) {
      corner = is_object(corner) ? ground_->foot_of(corner) : corner;
    }
    if (selection_.surfaces.floor &&
        (is_open || std::ranges::all_of(corners, [&](vec3 point) { return is_ground(point); }))) {
      flat_.append_range(
          corners | std::views::transform([&](vec3 point) { return ground_->foot_of(point); }));
    } else {
      pieces.push_back(corners);
    }
    return true;
  }

  const Selection& selection_;
  Bounds reach_ = selection_.region.bounds(0.1F);
  float longest_side_ = std::max(0.07F, selection_.region.longest() / 20);
  physics::Shape old_;
  std::optional<Plane> ground_;
  std::vector<vec3> flat_;
};

}  // namespace

std::optional<TriangleMesh> without_object(const TriangleMesh& mesh, const Selection& selection) {
  Flattener flattener(mesh, selection);
  TriangleMesh mended{mesh.positions};
  std::vector<Triangle> pieces;
  for (size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    if (!flattener.press(triangle_of(mesh, first), pieces)) {
      mended.indices.append_range(std::span(mesh.indices).subspan(first, 3));
    }
  }
  if (mended.indices.size() == mesh.indices.size()) {
    return std::nullopt;
  }
  for (const Triangle& piece : pieces) {
    add_triangle(mended, piece);
  }
  flattener.add_floor(mended);
  return mended;
}

bool level_under_object(std::span<float> heights, const HeightGrid& grid,
                        const Selection& selection) {
  bool changed = false;
  for (size_t at = 0; at < heights.size() && selection.surfaces.floor; ++at) {
    const auto [row, column] = std::ldiv(static_cast<long>(at), static_cast<long>(grid.columns));
    const vec3 point = to_glm(grid.origin) + vec3(column * grid.cell, heights[at], row * grid.cell);
    if (const float over = selection.surfaces.floor->height(point);
        over > 0.02F && selection.owns_solid(point)) {
      heights[at] -= over / selection.surfaces.floor->normal.y;
      changed = true;
    }
  }
  return changed;
}

TriangleMesh fenced_in(const TriangleMesh& mesh, const Region& region) {
  constexpr float over_any_jump = 3;
  Bounds column = region.bounds(0.3F);
  column.min.y = -infinity;
  column.max.y = infinity;
  TriangleMesh kept;
  for (size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    if (const Triangle corners = triangle_of(mesh, first); meet(Bounds::of(corners), column)) {
      add_triangle(kept, corners);
    }
  }
  const Bounds left = Bounds::of(kept.positions);
  const auto post = [&](int corner, float height) {
    const vec3 point = region.pose * (region.half * vec3(corner % 4 < 2 ? 1 : -1, 0,
                                                         (corner + 1) % 4 < 2 ? 1 : -1));
    return vec3(point.x, height, point.z);
  };
  for (int side = 0; side < 4 && !left.empty(); ++side) {
    const float top = left.max.y + over_any_jump;
    add_triangle(kept,
                 {post(side, left.min.y - 1), post(side + 1, left.min.y - 1), post(side + 1, top)});
    add_triangle(kept, {post(side, left.min.y - 1), post(side + 1, top), post(side, top)});
  }
  return kept;
}

}  // namespace diorama::make::cutting
