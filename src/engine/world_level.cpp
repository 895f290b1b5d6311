#include "engine/live_world.h"
#include "io/output.h"

namespace diorama {

// Paths, and what the player carries.

namespace {

using engine::checked;

Path to_public(const nav::Way& way) {
  Path path{.complete = way.complete};
  for (const vec3 point : way.points) {
    path.points.push_back(diorama::to_public(point));
  }
  return path;
}

}  // namespace

Result<Path> World::path(Vec3 from, Vec3 to) const try {
  world::World& world = *DIORAMA_TRY(live_->running());
  const vec3 start = DIORAMA_TRY(checked(from, "the path's start"));
  return to_public(DIORAMA_TRY(world.navigation.path(start, DIORAMA_TRY(checked(to, "its end")))));
} catch (...) {
  return caught();
}

Result<Path> World::go_to(Vec3 point) try {
  world::World& world = *DIORAMA_TRY(live_->running());
  return to_public(DIORAMA_TRY(world.journey.start(DIORAMA_TRY(checked(point, "the point")), {})));
} catch (...) {
  return caught();
}

Result<Path> World::go_to(ThingId thing) try {
  const Vec3 middle = DIORAMA_TRY(status(thing)).position;
  DIORAMA_TRY(live_->world->things.check_present(thing.index));
  const Vec3 from = player().position;
  Stand stand = DIORAMA_TRY(stand_for(thing, from));
  // The nearest side may be the one that cannot be reached.
  constexpr int sides = 4;
  for (int side = 1; side < sides && !DIORAMA_TRY(path(from, stand.position)).complete; ++side) {
    const vec3 round = yaw_turn(360.0F * side / sides) * (to_glm(from) - to_glm(middle));
    const Stand other = DIORAMA_TRY(stand_for(thing, diorama::to_public(to_glm(middle) + round)));
    stand = DIORAMA_TRY(path(from, other.position)).complete ? other : stand;
  }
  return to_public(DIORAMA_TRY(live_->world->journey.start(to_glm(stand.position), stand.facing)));
} catch (...) {
  return caught();
}

Result<> World::bake_navmesh(const std::string& file) const try {
  return io::write_output(file, FileKind::navmesh,
                          DIORAMA_TRY(DIORAMA_TRY(live_->running())->navigation.bake()));
} catch (...) {
  return caught();
}

std::vector<std::string> World::inventory() const {
  return live_->world ? live_->world->behaviours.inventory : std::vector<std::string>();
}

Result<> World::set_inventory(std::vector<std::string> items) try {
  DIORAMA_TRY(live_->running())->behaviours.inventory = std::move(items);
  return {};
} catch (...) {
  return caught();
}

}  // namespace diorama
