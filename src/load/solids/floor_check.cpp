#include "load/solids/floor_check.h"

#include <algorithm>
#include <cmath>

#include "scene/rules.h"

namespace diorama::load {
namespace {

constexpr float steepest_floor = 0.7F;  // The y of its normal: 45 degrees.
constexpr float headroom = 1.8F;
/// A spawn may be this far under its floor, or over it, and still count as on it.
constexpr float sunk = 0.4F;
constexpr float raised = 2;
constexpr int samples_in_ring = 48;
constexpr int most_rings = 64;
constexpr float finest_ring = 0.25F;
constexpr float enough_coverage = 0.9F;

class Floor {
 public:
  Floor(std::span<const GroundPiece> pieces, float level) : level_(level) {
    for (const GroundPiece& piece : pieces) {
      if (piece.shape) {
        shapes_.push_back(piece.shape);
        bounds_.add(piece.shape.bounds());
      }
    }
  }

  std::optional<physics::RayHit> below(vec3 from) const {
    std::optional<physics::RayHit> nearest;
    for (const physics::Shape& shape : shapes_) {
      const auto hit = shape.cast(from, -y_axis, std::max(1.0F, from.y - bounds_.min.y + 1));
      nearest = hit && (!nearest || hit->distance < nearest->distance) ? hit : nearest;
    }
    return nearest;
  }

  /// The ground under head height, so that a roof is passed over; or else the ground above.
  std::optional<physics::RayHit> at(vec2 point) const {
    const auto hit = below({point.x, level_ + headroom, point.y});
    return hit || bounds_.empty() ? hit : below({point.x, bounds_.max.y + 1, point.y});
  }

 private:
  std::vector<physics::Shape> shapes_;
  Bounds bounds_;
  float level_;
};

vec2 ring_point(vec2 centre, float radius, int sample) {
  const float angle = 2 * pi * sample / samples_in_ring;
  return centre + radius * vec2(std::sin(angle), std::cos(angle));
}

/// The nearest spot with floor under the whole of a walker.
std::optional<vec3> nearest_support(const Floor& floor, vec2 start, float reach) {
  const float spacing = std::max(finest_ring, reach / (4 * most_rings));
  for (int ring = 0; ring * spacing <= reach; ++ring) {
    for (int sample = 0; sample < (ring == 0 ? 1 : samples_in_ring); ++sample) {
      const vec2 point = ring_point(start, ring * spacing, sample);
      const auto hit = floor.at(point);
      const auto firm = [&](int side) {
        return floor.at(ring_point(point, 0.3F, side * samples_in_ring / 4)).has_value();
      };
      if (hit && hit->normal.y >= steepest_floor &&
          std::ranges::all_of(std::array{0, 1, 2, 3}, firm)) {
        return hit->point;
      }
    }
  }
  return std::nullopt;
}

/// The widest ring that has enough floor under it and within it.
float covered_radius(const Floor& floor, const WalkLimit& limit) {
  const int rings = std::clamp(static_cast<int>(limit.radius / finest_ring), 1, most_rings);
  float best = limit.radius / rings;
  float covered = 0;
  float area = 0;
  for (int ring = 1; ring <= rings; ++ring) {
    const float radius = ring == rings ? limit.radius : limit.radius * ring / rings;
    float share = 0;
    for (int sample = 0; sample < samples_in_ring; ++sample) {
      const vec2 point = ring_point({limit.centre.x, limit.centre.z}, radius * 0.999F, sample);
      share += floor.at(point) ? 1.0F / samples_in_ring : 0;
    }
    covered += share * ring;
    area += ring;
    best = share >= enough_coverage && covered >= enough_coverage * area ? radius : best;
  }
  return best;
}

}  // namespace

Footing check_floor(const Description& description, std::span<const GroundPiece> pieces,
                    Problems& problems) {
  const Collision::Kind kind = description.collision.kind;
  if (!description.spawn || !description.walk_limit ||
      (kind != Collision::Kind::mesh && kind != Collision::Kind::heights)) {
    return {description.spawn, description.walk_limit};
  }
  Stand spawn = *description.spawn;
  WalkLimit limit = *description.walk_limit;
  const auto warn = [&](std::string path, std::string message) {
    problems.add({description.record, std::move(path), std::move(message)}, Severity::warning);
  };
  const Floor floor(pieces, spawn.position.y);
  const vec3 start = to_glm(spawn.position);
  const vec2 centre(limit.centre.x, limit.centre.z);
  const auto under = floor.below(start + y_axis * sunk);
  if (!under || under->distance > sunk + raised || under->normal.y < steepest_floor) {
    const vec2 from = scene::ground_of(start);
    if (const auto found =
            nearest_support(floor, from, glm::distance(from, centre) + limit.radius)) {
      spawn.position = to_public(*found);
      warn(description.spawn_named_at,
           text("has no floor under it, so the player starts at {:.2f}, {:.2f}, {:.2f}", found->x,
                found->y, found->z));
    } else {
      warn(description.spawn_named_at,
           "has no floor under it, and there is none within the walk radius");
    }
  } else {
    spawn.position.y = std::max(start.y, under->point.y);
  }
  const float spawn_out = glm::distance(scene::ground_of(to_glm(spawn.position)), centre);
  const float radius = description.collision.by_piece
                           ? limit.radius
                           : std::max(covered_radius(floor, limit), spawn_out);
  if (radius < limit.radius) {
    warn(limit.named_at,
         text("reaches past the floor, so it is cut from {} to {:.2f} m", limit.radius, radius));
    limit.fade_from *= radius / limit.radius;
    limit.radius = radius;
  }
  return {spawn, limit};
}

}  // namespace diorama::load
