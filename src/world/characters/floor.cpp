// The floor that a character can reach.

#include "world/characters/characters.h"

namespace diorama::world {
namespace {

/// The navmesh knows heights to a few centimetres, and a ray knows them exactly.
Result<vec3> on_the_floor(World& world, vec3 point) {
  constexpr float error = 0.2F;
  const auto is_floor = [&](physics::BodyId body) {
    return body >= world.things.size() || world.navigation.knows(static_cast<Index>(body));
  };
  const std::optional<physics::RayHit> floor =
      DIORAMA_TRY(world.ground.cast(point + y_axis * error, -y_axis, 2 * error, is_floor));
  return floor ? vec3(point.x, floor->point.y, point.z) : point;
}

}  // namespace

Result<std::optional<vec3>> snap(World& world, const Character& who, vec3 point) {
  constexpr float reach = 3;
  const nav::Pathfinder near = DIORAMA_TRY(world.navigation.between(who.state.body, point, point));
  if (!near.nearest(point, point, reach) && !near.nearest(who.position(), point, reach)) {
    return std::nullopt;
  }
  const nav::Way way = DIORAMA_TRY(world.navigation.path(who.state.body, who.position(), point));
  if (way.points.empty() || glm::distance(way.points.back(), point) > reach) {
    return std::nullopt;
  }
  return DIORAMA_TRY(on_the_floor(world, way.points.back()));
}

Result<std::optional<vec3>> random_point(World& world, const Character& who, uint64_t seed) {
  constexpr int most_tries = 100;
  const nav::Pathfinder floor = DIORAMA_TRY(world.navigation.round(who.state.body, who.position()));
  Random random{hash_bytes(bytes_of_value(seed))};
  std::optional<vec3> point;
  for (int tried = 0; tried < most_tries; ++tried) {
    point = floor.random_point(who.position(), random);
    if (!point) {
      return std::nullopt;
    }
    DIORAMA_TRY(world.ground.need(*point, 1 + who.radius()));
    if (!is_taken(world, who, *point)) {
      break;
    }
  }
  return DIORAMA_TRY(on_the_floor(world, point.value_or(vec3(0))));
}

Result<FloorMap> floor_map(World& world, const Character& who, float cell) {
  const nav::FloorPlan plan =
      DIORAMA_TRY(DIORAMA_TRY(world.navigation.round(who.state.body, who.position()))
                      .plan(who.position(), cell));
  FloorMap map{{static_cast<uint32_t>(plan.size.x), static_cast<uint32_t>(plan.size.y)},
               to_public(plan.origin),
               cell};
  for (const bool is_floor : plan.floor) {
    const uint8_t grey = is_floor ? 255 : 0;
    map.picture.pixels.insert(map.picture.pixels.end(), {grey, grey, grey, 255});
  }
  return map;
}

}  // namespace diorama::world
