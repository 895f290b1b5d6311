#include <algorithm>
#include <ranges>

#include "make/check/check.h"
#include "make/sampling.h"

namespace diorama::make {
namespace {

/// Points of the collision that should be drawn: the ground that is walked on, or else any.
std::vector<vec3> solid_points(const world::World& world, const Reach& reach) {
  std::vector<vec3> points;
  for (const Foothold& spot : reach.spots) {
    if (spot.on_ground && spot.cell == reach.spots.front().cell) {
      points.push_back(spot.feet);
    }
  }
  for (const load::GroundPiece& piece : world.streaming->ground.pieces()) {
    if (reach.spots.empty() && piece.shape && !world::endless_floor(world.scene)) {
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
  const float most = world::endless_floor(world.scene) ? 0.97F : 0.5F;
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
    const glm::ivec3 cell(next % across - across / 2, 1, next / across - across / 2);
    const auto spot = reach.landing(spawn + vec3(cell) * side);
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
             (area < 0.1F || (area < small_cell && !world.ground.footing.walk_limit &&
                              floor_beyond(reach, drawn, spawn) > 4 * std::max(area, 2.0F)))) {
    add(Severity::error, text("the spawn is enclosed: only {:.1f} m² can be reached from it", area),
        "move it out, or leave a gap of 0.7 m in what is round it");
  }
}

}  // namespace

void check_place(const world::World& world, const Reach& reach, const Drawn& drawn,
                 Findings& findings) {
  const Description& description = world.scene.description;
  if (description.collision.kind == Collision::Kind::none) {
    findings.push_back({Severity::warning, "collision", to_public(world.player.position()), "",
                        "the place has no collision, so the player walks through it",
                        "make a world of the scan with `make`"});
  }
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
  // Where the spawn or the whole collision is at fault, that says it all.
  if (findings.empty() && !world::endless_floor(world.scene)) {
    check_unreachable(world, reach, drawn, findings);
  }
}

}  // namespace diorama::make
