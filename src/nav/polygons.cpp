#include "nav/polygons.h"

#include <algorithm>

namespace diorama::nav {
namespace {

/// A corner this near to a cut counts as lying on it, metres.
constexpr float on_the_cut = 1e-3F;
/// A way that goes no deeper than this into a hull only grazes it.
constexpr float graze = 0.03F;
/// The floor under a hull may be this much higher than the hull's foot.
constexpr float uneven_floor = 0.05F;

float snapped_distance(const Hull::Side& side, vec3 point) {
  const float distance = side.distance(point);
  return std::abs(distance) < on_the_cut ? 0 : distance;
}

bool reaches(const Polygon& polygon, const Hull::Side& side, float sign) {
  return std::ranges::any_of(
      polygon.corners, [&](vec3 corner) { return sign * snapped_distance(side, corner) > 0; });
}

/// Calls `take` with each part of a portal, and with whether that part lies outside the side.
void share_out(const Portal& portal, const Hull::Side& side, const auto& take) {
  const float right = snapped_distance(side, portal.right);
  const float left = snapped_distance(side, portal.left);
  if (right * left >= 0) {
    take(portal, side.distance(portal.right) + side.distance(portal.left) > 0);
    return;
  }
  const vec3 middle = glm::mix(portal.right, portal.left, right / (right - left));
  take(Portal{portal.right, middle, portal.to}, right > 0);
  take(Portal{middle, portal.left, portal.to}, left > 0);
}

Hull hull_round(std::span<const vec3> points, float yaw, float radius, float height) {
  Hull hull{.box = Bounds::of(points)};
  for (size_t index = 0; index < hull.sides.size(); ++index) {
    const vec3 outward = yaw_turn(yaw + 360.0F * index / hull.sides.size()) * z_axis;
    const vec3 farthest = std::ranges::max(
        points, {}, [&](vec3 point) { return glm::dot(point - points[0], outward); });
    hull.sides[index] = {farthest + outward * radius, outward};
  }
  // The corners of eight sides lie a little beyond the radius.
  const float reach = 1.1F * radius + 0.25F * level_distance(hull.box.min, hull.box.max);
  hull.box = {hull.box.min - vec3(reach, height, reach),
              hull.box.max + vec3(reach, -uneven_floor, reach)};
  return hull;
}

bool overlap(const Bounds& one, const Bounds& other) {
  return glm::all(glm::lessThanEqual(glm::max(one.min, other.min), glm::min(one.max, other.max)));
}

}  // namespace

float Polygon::distance_outside(vec3 point) const {
  float outside = -infinity;
  for (size_t corner = 0; corner < corners.size(); ++corner) {
    const vec3 here = corners[corner];
    const vec3 next = corners[(corner + 1) % corners.size()];
    outside = std::max<float>(
        outside, -turn_of(here, next, point) / std::max(level_distance(here, next), 1e-6F));
  }
  return outside;
}

Hull Hull::round_box(const Bounds& box, const Pose& pose, float radius, float height) {
  std::array<vec3, 8> corners{};
  for (int corner = 0; corner < 8; ++corner) {
    corners[corner] = pose * box.corner(corner);
  }
  // A box that has fallen over has another of its axes level.
  const vec3 across = pose.rotation * x_axis;
  return hull_round(corners,
                    heading_of(std::abs(across.y) < 0.7F ? across : pose.rotation * z_axis), radius,
                    height);
}

Hull Hull::round_post(vec3 foot, float radius, float height) {
  return hull_round(std::array{foot, foot + y_axis * height / 2.0F}, 0, radius, height / 2);
}

bool Hull::is_crossed(vec3 from, vec3 to) const {
  float enters = 0;
  float leaves = 1;
  for (const Side& side : sides) {
    const float start = side.distance(from) + graze;
    const float end = side.distance(to) + graze;
    if (start >= 0 && end >= 0) {
      return false;
    }
    enters = start > 0 ? std::max(enters, start / (start - end)) : enters;
    leaves = end > 0 ? std::min(leaves, start / (start - end)) : leaves;
  }
  const float height = glm::mix(from.y, to.y, (enters + leaves) / 2);
  return enters < leaves && height >= box.min.y && height <= box.max.y;
}

void Hull::leave_out(vec3 point) {
  Side& nearest =
      *std::ranges::max_element(sides, {}, [&](const Side& side) { return side.distance(point); });
  if (nearest.distance(point) < 3 * on_the_cut && point.y >= box.min.y && point.y <= box.max.y) {
    nearest.through = point - nearest.outward * (3 * on_the_cut);
  }
}

const Polygon& CutPolygons::operator[](uint32_t index) const {
  const auto found = changed_.find(index);
  return found != changed_.end() ? found->second.polygon : whole_[index];
}

Polygon& CutPolygons::change(uint32_t index) {
  if (!changed_.contains(index)) {
    changed_.emplace(index, Piece{whole_[index], index});
  }
  return changed_.at(index).polygon;
}

void CutPolygons::split(uint32_t index, const Hull::Side& side) {
  const Polygon old = std::exchange(change(index), {});
  const uint32_t added = count_++;
  Polygon& inner = change(index);
  Polygon& outer =
      changed_.emplace(added, Piece{{}, changed_.at(index).original}).first->second.polygon;
  std::vector<vec3> cut;
  for (size_t corner = 0; corner < old.corners.size(); ++corner) {
    const vec3 here = old.corners[corner];
    const vec3 next = old.corners[(corner + 1) % old.corners.size()];
    const float near = snapped_distance(side, here);
    const float far = snapped_distance(side, next);
    if (near != 0) {
      (near > 0 ? outer : inner).corners.push_back(here);
    }
    if (near == 0 || near * far < 0) {
      cut.push_back(near == 0 ? here : glm::mix(here, next, near / (near - far)));
      inner.corners.push_back(cut.back());
      outer.corners.push_back(cut.back());
    }
  }
  inner.box = Bounds::of(inner.corners);
  outer.box = Bounds::of(outer.corners);
  for (const Portal& portal : old.portals) {
    share_out(portal, side, [&](const Portal& part, bool outside) {
      (outside ? outer : inner).portals.push_back(part);
    });
    Polygon& neighbour = change(portal.to);
    for (const Portal& back : std::exchange(neighbour.portals, {})) {
      if (back.to != index) {
        neighbour.portals.push_back(back);
        continue;
      }
      share_out(back, side, [&](const Portal& part, bool outside) {
        neighbour.portals.push_back({part.right, part.left, outside ? added : index});
      });
    }
  }
  const vec3 along(-side.outward.z, 0, side.outward.x);
  const auto [right, left] =
      std::ranges::minmax(cut, {}, [&](vec3 point) { return glm::dot(point - cut[0], along); });
  inner.portals.push_back({right, left, added});
  outer.portals.push_back({left, right, index});
}

void CutPolygons::cut_out(const Hull& hull) {
  const uint32_t before = count_;
  for (uint32_t index = 0; index < before; ++index) {
    const auto reaches_in = [&](const Hull::Side& side) {
      return reaches((*this)[index], side, -1);
    };
    if ((index < whole_.size() && !overlap(whole_[index].box, hull.box)) ||
        !overlap((*this)[index].box, hull.box) || !std::ranges::all_of(hull.sides, reaches_in)) {
      continue;
    }
    const bool is_inside = std::ranges::all_of(hull.sides, [&](const Hull::Side& side) {
      if (reaches_in(side) && reaches((*this)[index], side, 1)) {
        split(index, side);
      }
      return reaches_in(side);
    });
    if (is_inside) {
      // A way may still enter it, and then finds no way on.
      change(index) = {};
    }
  }
}

uint32_t CutPolygons::piece_at(uint32_t original, vec3 point) const {
  std::pair best{infinity, original};
  for (const auto& [index, piece] : changed_) {
    if (piece.original == original && !piece.polygon.corners.empty()) {
      best = std::min(best, {piece.polygon.distance_outside(point), index});
    }
  }
  return best.second;
}

bool CutPolygons::are_joined(uint32_t one, uint32_t other) const {
  std::vector<bool> seen(count_);
  std::vector open{one};
  for (size_t next = 0; next < open.size(); ++next) {
    if (open[next] == other) {
      return true;
    }
    for (const Portal& portal : (*this)[open[next]].portals) {
      if (!seen[portal.to]) {
        seen[portal.to] = true;
        open.push_back(portal.to);
      }
    }
  }
  return false;
}

}  // namespace diorama::nav
