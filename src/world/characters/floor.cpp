// The floor that a character can reach.

#include "world/characters/characters.h"

namespace diorama::world {
namespace {

/// Counts what the navmesh was built from.
physics::BodyTest floor_and_walls(const World& world) {
  return [&world](physics::BodyId body) {
    return body >= world.things.size() || world.navigation.knows(static_cast<Index>(body));
  };
}

/// The navmesh may miss a bump of up to a step's height, and a ray does not.
Result<vec3> on_the_floor(World& world, const Character& who, vec3 point) {
  const physics::Build& build = who.walker.build();
  const float error = std::min(build.step_height + 0.1F, 0.9F * build.height);
  const std::optional<physics::RayHit> floor = DIORAMA_TRY(
      world.ground.cast(point + y_axis * error, -y_axis, error + 0.5F, floor_and_walls(world)));
  return floor ? vec3(point.x, floor->point.y, point.z) : point;
}

/// Whether a body that stood over a point of the floor would rest on the rim of something well
/// above it.
bool is_perched(const World& world, const Character& who, vec3 point) {
  constexpr float highest_rest = 0.18F;
  const float radius = std::min(who.radius(), who.walker.build().height / 2);
  const auto rim = world.space.sweep(point + y_axis * (radius + 2 * highest_rest), radius,
                                     -y_axis * highest_rest, floor_and_walls(world));
  return rim && rim->point.y - point.y <= who.walker.build().step_height + 0.1F;
}

/// The navmesh keeps up to a cell farther from a wall than a body has to, which would add to the
/// length of every turn. This draws each corner in until the body would touch.
Result<nav::Way> drawn_tight(World& world, const Character& who, nav::Way way) {
  constexpr float gap = 0.01F;
  const NavigationRules rules = world.navigation.rules(who.state.body);
  const physics::Build& build = who.walker.build();
  const float radius = rules.agent_radius + gap;
  const float middle =
      std::min(build.step_height + radius, std::max(radius + 0.02F, build.height - radius));
  const std::vector<vec3> corners = way.points;
  for (size_t at = 1; at + 1 < corners.size(); ++at) {
    const auto towards = [&](vec3 other) {
      return unit_or((other - corners[at]) * vec3(1, 0, 1), vec3(0));
    };
    const vec3 inwards = unit_or(towards(corners[at - 1]) + towards(corners[at + 1]), vec3(0));
    DIORAMA_TRY(world.ground.need(corners[at], 1 + radius));
    if (const auto wall =
            world.space.sweep(corners[at] + y_axis * middle, radius, inwards * (2 * rules.cell),
                              floor_and_walls(world), build.height - radius - middle)) {
      way.points[at] += inwards * wall->distance;
    }
  }
  return way;
}

}  // namespace

Result<nav::Way> shortest_walk(World& world, const Character& who, vec3 from, vec3 to) {
  return drawn_tight(world, who, DIORAMA_TRY(world.navigation.path(who.state.body, from, to)));
}

Result<std::optional<float>> distance(World& world, const Character& who, vec3 from, vec3 to) {
  // The ends go in one order, so that not even a rounding differs between the two ways.
  if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) {
    std::swap(from, to);
  }
  for (int round = 0; round < 2; ++round) {
    const nav::Way way = DIORAMA_TRY(shortest_walk(world, who, from, to));
    if (way.complete && nav::level_distance(way.points.front(), from) <=
                            nav::slack_of(world.navigation.rules(who.state.body))) {
      return way.length();
    }
    // An end that is off the mesh may be nearest to a scrap of floor, and still near the other's.
    std::swap(from, to);
  }
  return std::nullopt;
}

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
  return DIORAMA_TRY(on_the_floor(world, who, way.points.back()));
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
    point = DIORAMA_TRY(on_the_floor(world, who, *point));
    if (!is_taken(world, who, *point) && !is_perched(world, who, *point)) {
      break;
    }
  }
  return point;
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
