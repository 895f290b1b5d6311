#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "assets/splat_set.h"
#include "make/check/check.h"
#include "make/sampling.h"
#include "scene/rules.h"

namespace diorama::make {
namespace {

/// Where something of the place is drawn, to within a hand's height.
class Drawn {
 public:
  Drawn(const scene::Frame& frame, float cell) : cell_(cell, cell / 3, cell) {
    for (const scene::SplatObject& object : frame.splats) {
      for (const assets::SplatChunk& chunk : object.cloud->chunks) {
        assets::SplatSet set;
        assets::unpack_chunk(*object.cloud, chunk, set);
        for (const assets::Splat& splat : set.splats) {
          add(object, splat);
        }
      }
    }
    for (const scene::ModelObject& object : frame.models) {
      const TriangleMesh mesh = transformed(object.model->surface(object.chosen), object.matrix);
      for (const SurfacePoint& point :
           spread_over(mesh, std::min(3 * area_of(mesh) / (cell * cell), 2e6F) + 1)) {
        cells_.insert(key_of(point.position));
      }
    }
  }

  [[nodiscard]] bool empty() const { return cells_.empty(); }

  [[nodiscard]] bool is_near(vec3 point) const {
    for (int next = 0; next < 45; ++next) {
      if (cells_.contains(key_of(
              point + vec3(glm::ivec3(next % 3 - 1, next / 9 - 2, next / 3 % 3 - 1)) * cell_))) {
        return true;
      }
    }
    return false;
  }

 private:
  [[nodiscard]] uint64_t key_of(vec3 point) const {
    return hash_bytes(bytes_of_value(glm::floor(point / cell_) + 0.0F));
  }

  void add(const scene::SplatObject& object, const assets::Splat& splat) {
    const auto mark = [&](vec3 point) {
      cells_.insert(key_of(object.pose * (point * object.scale)));
    };
    mark(splat.centre);
    for (int axis = 0; axis < 3; ++axis) {
      if (splat.size[axis] * object.scale > cell_.x) {
        const vec3 out = glm::mat3_cast(splat.rotation)[axis] * splat.size[axis];
        mark(splat.centre + out);
        mark(splat.centre - out);
      }
    }
  }

  vec3 cell_;
  std::unordered_set<uint64_t> cells_;
};

/// Points of the collision that should be drawn: the ground that is walked on, or else any.
std::vector<vec3> solid_points(const world::World& world, const Reach& reach) {
  std::vector<vec3> points;
  for (const Foothold& spot : reach.spots) {
    if (spot.on_ground && spot.cell == reach.spots.front().cell) {
      points.push_back(spot.feet);
    }
  }
  for (const load::GroundPiece& piece : world.content->ground.pieces()) {
    if (reach.spots.empty() && piece.shape && !world::endless_floor(*world.content)) {
      TriangleMesh mesh{piece.shape.triangles(piece.shape.bounds(), 3'000'000)};
      mesh.indices.assign_range(std::views::iota(size_t{0}, mesh.positions.size()));
      points.append_range(spread_over(mesh, 2000) | std::views::transform(&SurfacePoint::position));
    }
  }
  return points;
}

void check_drawn(const world::World& world, const Reach& reach, const Drawn& drawn,
                 Findings& findings) {
  std::vector<vec3> points = solid_points(world, reach);
  const size_t all = points.size();
  std::erase_if(points, [&](vec3 point) { return drawn.is_near(point); });
  // A plane is under more than any scan shows.
  const float most = world::endless_floor(*world.content) ? 0.97F : 0.5F;
  if (const float share = static_cast<float>(points.size()) / std::max<size_t>(all, 1);
      share > most) {
    findings.push_back({share > 0.8F ? Severity::error : Severity::warning, "collision",
                        to_public(points.front()), "",
                        text("{:.0f}% of the {} is away from what is drawn", 100 * share,
                             reach.spots.empty() ? "collision" : "ground that can be walked on"),
                        "look at it with `render --collision`, and give it the frame of the "
                        "place's files; or make it anew with `make`"});
  }
}

/// Square metres of floor at the spawn's level that are drawn and free, and cannot be reached.
float floor_beyond(const Reach& reach, const Drawn& drawn, vec3 spawn) {
  constexpr float side = 0.5F;
  constexpr int across = 61;
  float area = 0;
  for (int next = 0; next < across * across; ++next) {
    const vec3 above = spawn + vec3(glm::ivec3(next % across, 0, next / across) -
                                    glm::ivec3(across / 2, -1, across / 2)) *
                                   side;
    const auto spot = reach.landing(above);
    if (spot && std::abs(spot->feet.y - spawn.y) < 0.4F &&
        (drawn.empty() || drawn.is_near(spot->feet)) && reach.extent.distance_to(spot->feet) == 0 &&
        !reach.is_cramped(spot->feet) && !reach.comes_to(spot->feet, 0.6F, 1)) {
      area += side * side;
    }
  }
  return area;
}

/// The id is empty for the one that the search started from.
void check_spawn(const world::World& world, const NamedSpawn& given, const Reach& reach,
                 const Drawn& drawn, Findings& findings) {
  constexpr float small_cell = 15;  // m²
  const vec3 spawn = to_glm(given.stand.position);
  const auto add = [&](Severity severity, std::string message, std::string remedy) {
    findings.push_back(
        {severity, "spawn", to_public(spawn), "",
         given.id.empty() ? std::move(message) : text("{} (\"{}\")", message, given.id),
         std::move(remedy)});
  };
  const auto landing = reach.landing(spawn + y_axis * 0.2F);
  if (!landing) {
    add(Severity::error, "there is nothing under the spawn", "move it over the floor");
  } else if (reach.is_cramped(spawn)) {
    add(Severity::error, "the spawn is inside something solid",
        "move it to where there is room to stand");
  } else if (const float drop = spawn.y - landing->feet.y; drop > 0.5F) {
    add(drop > 2.5F ? Severity::error : Severity::warning,
        text("the spawn is {:.1f} m above the ground", drop),
        text("lower it to y = {:.2f}", landing->feet.y));
  } else if (const float area = reach.area();
             given.id.empty() &&
             (area < 0.1F || (area < small_cell && !world.content->footing.walk_limit &&
                              floor_beyond(reach, drawn, spawn) > 4 * std::max(area, 2.0F)))) {
    add(Severity::error, text("the spawn is enclosed: only {:.1f} m² can be reached from it", area),
        "move it out, or leave a gap of 0.7 m in what is round it");
  }
}

}  // namespace

Result<> check_place(world::World& world, const Reach& reach, Findings& findings) {
  const Description& description = world.content->description;
  if (description.collision.kind == Collision::Kind::none) {
    findings.push_back({Severity::warning, "collision", to_public(world.player.position()), "",
                        "the place has no collision, so the player walks through it",
                        "make a world of the scan with `make`"});
  }
  scene::Frame frame;
  const RenderOptions options{.place_only = true, .exact = true};
  DIORAMA_TRY(world.viewer.fill(world.viewer.camera_for(options, 1), options, 1, frame));
  if (description.collision.kind == Collision::Kind::things) {
    frame = {};
  }
  const Drawn drawn(frame, 0.3F);
  const Stand usual = description.spawn.value_or(Stand());
  check_spawn(world, {"", usual}, reach, drawn, findings);
  for (const NamedSpawn& other : description.spawns) {
    if (other.stand.position != usual.position) {
      check_spawn(world, other, reach, drawn, findings);
    }
  }
  if (!drawn.empty() && description.collision.kind != Collision::Kind::none) {
    check_drawn(world, reach, drawn, findings);
  }
  return {};
}

}  // namespace diorama::make
