// What game code asks of the navmesh, and the walks that characters take by themselves.

#include "engine/live_world.h"
#include "io/output.h"
#include "world/characters/characters.h"

namespace diorama {

namespace {

using engine::checked;
using world::Character;

Path path_of(const nav::Way& way) {
  Path path{.complete = way.complete, .short_by = way.short_by};
  for (const vec3 point : way.points) {
    path.points.push_back(to_public(point));
  }
  return path;
}

std::optional<Vec3> point_of(std::optional<vec3> point) {
  return point.transform([](vec3 found) { return to_public(found); });
}

}  // namespace

Result<Path> World::path(Vec3 from, Vec3 to, Who who) const {
  return live_->of_any(who, [&](world::World& world, Character& one) -> Result<Path> {
    const vec3 start = DIORAMA_TRY(checked(from, "the path's start"));
    return path_of(
        DIORAMA_TRY(world::shortest_walk(world, one, start, DIORAMA_TRY(checked(to, "its end")))));
  });
}

Result<std::optional<float>> World::distance(Vec3 from, Vec3 to, Who who) const {
  return live_->of_any(
      who, [&](world::World& world, Character& one) -> Result<std::optional<float>> {
        const vec3 start = DIORAMA_TRY(checked(from, "the walk's start"));
        return world::distance(world, one, start, DIORAMA_TRY(checked(to, "its end")));
      });
}

Result<std::optional<Vec3>> World::snap(Vec3 point, Who who) const {
  return live_->of_any(who,
                       [&](world::World& world, Character& one) -> Result<std::optional<Vec3>> {
                         return world::snap(world, one, DIORAMA_TRY(checked(point, "the point")))
                             .transform(point_of);
                       });
}

Result<std::optional<Vec3>> World::random_point(uint64_t seed, Who who) const {
  return live_->of_any(who, [&](world::World& world, Character& one) {
    return world::random_point(world, one, seed).transform(point_of);
  });
}

Result<FloorMap> World::map(float cell, Who who) const {
  return live_->of_any(who, [&](world::World& world, Character& one) -> Result<FloorMap> {
    DIORAMA_TRY(checked(cell, "the cell", 0.005F, 100));
    return world::floor_map(world, one, cell);
  });
}

Result<Path> World::go_to(Vec3 point, Who who) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<Path> {
    return world::go_to(world, one, DIORAMA_TRY(checked(point, "the point")), {})
        .transform(path_of);
  });
}

Result<Path> World::go_to(ThingId thing, Who who) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<Path> {
    return world::go_to(world, one, DIORAMA_TRY(live_->index_of(thing))).transform(path_of);
  });
}

Result<> World::follow(Who who, std::optional<ThingId> target, float distance) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<> {
    DIORAMA_TRY(checked(distance, "the distance", 0, 1000));
    return world::follow(world, one, target ? DIORAMA_TRY(live_->index_of(*target)) : no_index,
                         distance);
  });
}

Result<> World::wander(Who who, float radius) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<> {
    return world::wander(world, one, DIORAMA_TRY(checked(radius, "the radius", 0.1F, 1000)));
  });
}

Result<> World::bake_navmesh(const std::string& file) const {
  return live_->call([&](world::World& world) -> Result<> {
    return io::write_output(file, FileKind::navmesh, DIORAMA_TRY(world.navigation.bake()));
  });
}

}  // namespace diorama
