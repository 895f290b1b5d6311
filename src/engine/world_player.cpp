// What game code asks of the player, and has them do.

#include <algorithm>

#include "engine/live_world.h"

namespace diorama {

using engine::checked;

PlayerStatus World::player() const {
  if (!live_->world) {
    return {};
  }
  const world::Player& player = live_->world->player;
  const Index ridden = player.state.riding;
  return {to_public(player.position()),
          to_public(player.velocity()),
          player.facing(),
          player.state.pitch,
          ridden == no_index && player.walker.on_ground(),
          ridden == no_index ? std::nullopt : std::optional(live_->world->things.id(ridden)),
          !live_->world->follower.state.corners.empty()};
}

std::optional<Stand> World::start() const {
  return live_->world ? live_->world->ground.footing.spawn : std::nullopt;
}

Result<Vec3> World::limit(Vec3 position, Vec3 velocity) const {
  return live_->call([&](world::World& world) -> Result<Vec3> {
    DIORAMA_TRY(checked(position, "the position"));
    DIORAMA_TRY(checked(velocity, "the velocity"));
    const std::optional<WalkLimit>& edge = world.ground.footing.walk_limit;
    return edge ? limit_walk(*edge, position, velocity) : velocity;
  });
}

Result<> World::walk(Vec3 velocity) {
  return live_->call([&](world::World& world) -> Result<> {
    constexpr float fastest = 100;
    DIORAMA_TRY(checked(glm::length(to_glm(velocity)), "the walking speed", 0, fastest));
    world.follower.cancel();
    world.player.state.wish = {velocity.x, 0, velocity.z};
    return {};
  });
}

Result<> World::jump() {
  return live_->call([&](world::World& world) -> Result<> {
    world.player.state.jump = world.player.state.riding == no_index;
    return {};
  });
}

Result<> World::look(float facing, float pitch) {
  return live_->call([&](world::World& world) -> Result<> {
    DIORAMA_TRY(checked(facing, "the facing"));
    world.player.look(facing, DIORAMA_TRY(checked(pitch, "the pitch")));
    return {};
  });
}

Result<> World::teleport(Vec3 feet) {
  return live_->call([&](world::World& world) -> Result<> {
    DIORAMA_TRY(world.player.teleport(DIORAMA_TRY(engine::checked_place(feet, "the point"))));
    world.follower.cancel();
    return {};
  });
}

Result<> World::get_on(ThingId thing, const std::string& character) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<> {
    return world.player.get_on(index, DIORAMA_TRY(live_->core->rider(character)), character);
  });
}

Result<> World::get_off(ThingId thing) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<> {
    if (world.player.state.riding != index) {
      return fail("nobody is riding \"{}\"", world.things.record(index).id);
    }
    return world.player.get_off();
  });
}

Result<> World::use(ThingId thing) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<> {
    return world.use(index, [&] { return live_->core->rider(""); });
  });
}

}  // namespace diorama
