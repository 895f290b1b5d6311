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
  return live_->world ? live_->world->content->footing.spawn : std::nullopt;
}

Result<Vec3> World::limit(Vec3 position, Vec3 velocity) const {
  return guarded([&]() -> Result<Vec3> {
    const std::optional<WalkLimit>& edge =
        DIORAMA_TRY(live_->running())->content->footing.walk_limit;
    DIORAMA_TRY(checked(position, "the position"));
    DIORAMA_TRY(checked(velocity, "the velocity"));
    return edge ? limit_walk(*edge, position, velocity) : velocity;
  });
}

Result<> World::walk(Vec3 velocity) {
  return guarded([&]() -> Result<> {
    constexpr float fastest = 100;
    world::Player& player = DIORAMA_TRY(live_->running())->player;
    DIORAMA_TRY(checked(glm::length(to_glm(velocity)), "the walking speed", 0, fastest));
    live_->world->follower.cancel();
    player.state.wish = {velocity.x, 0, velocity.z};
    return {};
  });
}

Result<> World::jump() {
  return guarded([&]() -> Result<> {
    world::PlayerState& state = DIORAMA_TRY(live_->running())->player.state;
    state.jump = state.riding == no_index;
    return {};
  });
}

Result<> World::look(float facing, float pitch) {
  return guarded([&]() -> Result<> {
    constexpr float steepest = 89;
    world::PlayerState& state = DIORAMA_TRY(live_->running())->player.state;
    DIORAMA_TRY(checked(facing, "the facing"));
    DIORAMA_TRY(checked(pitch, "the pitch"));
    state.facing = glm::mod(facing, 360.0F);
    state.pitch = std::clamp(pitch, -steepest, steepest);
    return {};
  });
}

Result<> World::teleport(Vec3 feet) {
  return guarded([&]() -> Result<> {
    world::Player& player = DIORAMA_TRY(live_->running())->player;
    DIORAMA_TRY(player.teleport(DIORAMA_TRY(engine::checked_place(feet, "the point"))));
    live_->world->follower.cancel();
    return {};
  });
}

Result<> World::get_on(ThingId thing, const std::string& character) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    return live_->world->player.get_on(index, DIORAMA_TRY(live_->core->rider(character)),
                                       character);
  });
}

Result<> World::get_off(ThingId thing) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    if (live_->world->player.state.riding != index) {
      return fail("nobody is riding \"{}\"", description().things[index].id);
    }
    return live_->world->player.get_off();
  });
}

Result<> World::use(ThingId thing) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    return live_->world->use(index, [&] { return live_->core->rider(""); });
  });
}

}  // namespace diorama
