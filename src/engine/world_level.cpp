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
  return live_->call([&](world::World& world) -> Result<Path> {
    const vec3 start = DIORAMA_TRY(checked(from, "the path's start"));
    return path_of(DIORAMA_TRY(world.navigation.path(start, DIORAMA_TRY(checked(to, "its end")))));
  });
}

Result<Path> World::go_to(Vec3 point) {
  return live_->call([&](world::World& world) -> Result<Path> {
    return path_of(DIORAMA_TRY(world.follower.start(DIORAMA_TRY(checked(point, "the point")), {})));
  });
}

Result<Path> World::go_to(ThingId thing) {
  return live_->on(thing, [&](world::World& world, Index index) {
    return world.go_to(index).transform(path_of);
  });
}

Result<> World::bake_navmesh(const std::string& file) const {
  return live_->call([&](world::World& world) -> Result<> {
    return io::write_output(file, FileKind::navmesh, DIORAMA_TRY(world.navigation.bake()));
  });
}

std::vector<std::string> World::inventory() const {
  return live_->world ? live_->world->behaviours.inventory : std::vector<std::string>();
}

Result<> World::set_inventory(std::vector<std::string> items) {
  return live_->call([&](world::World& world) -> Result<> {
    world.behaviours.inventory = std::move(items);
    return {};
  });
}

}  // namespace diorama
