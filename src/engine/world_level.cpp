#include "engine/live_world.h"
#include "io/output.h"

namespace diorama {

// Paths, and what the player carries.

namespace {

using engine::checked;

Path path_of(const nav::Way& way) {
  Path path{.complete = way.complete};
  for (const vec3 point : way.points) {
    path.points.push_back(to_public(point));
  }
  return path;
}

}  // namespace

Result<Path> World::path(Vec3 from, Vec3 to) const {
  return guarded([&]() -> Result<Path> {
    world::World& world = *DIORAMA_TRY(live_->running());
    const vec3 start = DIORAMA_TRY(checked(from, "the path's start"));
    return path_of(DIORAMA_TRY(world.navigation.path(start, DIORAMA_TRY(checked(to, "its end")))));
  });
}

Result<Path> World::go_to(Vec3 point) {
  return guarded([&]() -> Result<Path> {
    world::World& world = *DIORAMA_TRY(live_->running());
    return path_of(DIORAMA_TRY(world.follower.start(DIORAMA_TRY(checked(point, "the point")), {})));
  });
}

Result<Path> World::go_to(ThingId thing) {
  return guarded([&]() -> Result<Path> {
    const Vec3 middle = DIORAMA_TRY(status(thing)).position;
    DIORAMA_TRY(live_->world->things.check_present(thing.index));
    const Vec3 from = player().position;
    Stand stand = DIORAMA_TRY(stand_for(thing, from));
    // The nearest side may be the one that cannot be reached.
    constexpr int sides = 4;
    for (int side = 1; side < sides && !DIORAMA_TRY(path(from, stand.position)).complete; ++side) {
      const vec3 round = yaw_turn(360.0F * side / sides) * (to_glm(from) - to_glm(middle));
      const Stand other = DIORAMA_TRY(stand_for(thing, to_public(to_glm(middle) + round)));
      stand = DIORAMA_TRY(path(from, other.position)).complete ? other : stand;
    }
    return path_of(DIORAMA_TRY(live_->world->follower.start(to_glm(stand.position), stand.facing)));
  });
}

Result<> World::bake_navmesh(const std::string& file) const {
  return guarded([&]() -> Result<> {
    return io::write_output(file, FileKind::navmesh,
                            DIORAMA_TRY(DIORAMA_TRY(live_->running())->navigation.bake()));
  });
}

std::vector<std::string> World::inventory() const {
  return live_->world ? live_->world->behaviours.inventory : std::vector<std::string>();
}

Result<> World::set_inventory(std::vector<std::string> items) {
  return guarded([&]() -> Result<> {
    DIORAMA_TRY(live_->running())->behaviours.inventory = std::move(items);
    return {};
  });
}

}  // namespace diorama
