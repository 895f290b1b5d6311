// What game code asks of characters, and has them do.

#include <algorithm>

#include "engine/live_world.h"
#include "view/cameras.h"
#include "world/characters/characters.h"

namespace diorama {

using engine::checked;
using world::Character;

Result<ThingId> World::add_character(const std::string& id, const Stand& stand,
                                     const CharacterBody& body) {
  return live_->call([&](world::World& world) -> Result<ThingId> {
    DIORAMA_TRY(engine::checked_place(stand.position, "the position"));
    DIORAMA_TRY(checked(stand.facing, "the facing"));
    return world.things.id(DIORAMA_TRY(world::add_character(world, id, stand, body)));
  });
}

Result<CharacterBody> World::body(Who who) const {
  return live_->of_any(who, [](world::World& /*world*/, Character& one) -> Result<CharacterBody> {
    return one.body();
  });
}

Result<> World::set_body(const CharacterBody& changes, Who who) {
  return live_->of_any(who, [&](world::World& world, Character& one) {
    return world::set_body(world, one, changes);
  });
}

PlayerStatus World::player() const {
  return live_->world ? live_->world->player.status() : PlayerStatus();
}

Result<PlayerStatus> World::character(Who who) const {
  return live_->of_any(who, [](world::World& /*world*/, Character& one) -> Result<PlayerStatus> {
    return one.status();
  });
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

Result<> World::walk(Vec3 velocity, Who who) {
  return live_->as(who, [&](world::World& /*world*/, Character& one) -> Result<> {
    constexpr float fastest = 100;
    DIORAMA_TRY(checked(glm::length(to_glm(velocity)), "the walking speed", 0, fastest));
    one.cancel();
    one.state.wish = {velocity.x, 0, velocity.z};
    return {};
  });
}

Result<> World::stop(Who who) {
  return walk({}, who);
}

Result<> World::jump(Who who) {
  return live_->as(who, [&](world::World& /*world*/, Character& one) -> Result<> {
    one.state.jump = !one.is_riding();
    return {};
  });
}

Result<> World::look(float facing, float pitch, Who who) {
  return live_->as(who, [&](world::World& /*world*/, Character& one) -> Result<> {
    DIORAMA_TRY(checked(facing, "the facing"));
    one.look(facing, DIORAMA_TRY(checked(pitch, "the pitch")));
    return {};
  });
}

Result<> World::teleport(Vec3 feet, Who who) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<> {
    return world::teleport(world, one, DIORAMA_TRY(engine::checked_place(feet, "the point")));
  });
}

Result<> World::get_on(ThingId thing, const std::string& character, Who who) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<> {
    return world::get_on(world, one, DIORAMA_TRY(live_->index_of(thing)), character);
  });
}

Result<> World::get_off(ThingId thing, Who who) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    if (one.state.riding != index) {
      return fail("{} is not riding \"{}\"", one.name(), world.things.record(index).id);
    }
    return one.get_off();
  });
}

Result<> World::use(ThingId thing, Who who) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<> {
    return world.use(one, DIORAMA_TRY(live_->index_of(thing)));
  });
}

std::vector<std::string> World::inventory(Who who) const {
  const Result<Character*> one = live_->character_of(who);
  return one ? (*one)->state.inventory : std::vector<std::string>();
}

Result<> World::set_inventory(std::vector<std::string> items, Who who) {
  return live_->of_any(who, [&](world::World& /*world*/, Character& one) -> Result<> {
    one.state.inventory = std::move(items);
    return {};
  });
}

Result<> World::pick_up(ThingId thing, Who who) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<> {
    return world::pick_up(world, one, DIORAMA_TRY(live_->index_of(thing)));
  });
}

Result<> World::put_down(std::optional<Vec3> point, std::optional<float> yaw, Who who) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<> {
    const vec3 base = DIORAMA_TRY(checked(point.value_or(Vec3()), "the point"));
    DIORAMA_TRY(checked(yaw.value_or(0), "the yaw"));
    return world::put_down(world, one, point ? std::optional(base) : std::nullopt, yaw);
  });
}

Result<> World::throw_thing(Vec3 velocity, Who who) {
  return live_->as(who, [&](world::World& world, Character& one) -> Result<> {
    return world::throw_thing(world, one, DIORAMA_TRY(checked(velocity, "the velocity")));
  });
}

Result<CharacterCamera> World::camera_of(Who who) const {
  return live_->of_any(who, [](world::World& /*world*/, Character& one) -> Result<CharacterCamera> {
    return one.state.camera;
  });
}

Result<> World::set_camera(const CharacterCamera& camera, Who who) {
  return live_->of_any(who, [&](world::World& world, Character& one) -> Result<> {
    DIORAMA_TRY(checked(camera.distance.value_or(1), "the camera's distance", 0.1F, 1000));
    DIORAMA_TRY(checked(camera.fov.value_or(1), "the field of view", 0.1F, 179));
    DIORAMA_TRY(checked(camera.look.value_or(Vec3()), "the point to look at"));
    const Vec3 eye = camera.eye.value_or(view::camera_of(world, one, 1).eye);
    DIORAMA_TRY(checked(eye, "the eye"));
    one.glide = {view::camera_of(world, one, 1), world.things.steps,
                 DIORAMA_TRY(checked(camera.seconds, "the time of the camera's move", 0, 3600))};
    one.state.camera = camera;
    one.state.camera.seconds = 0;
    if (camera.mode == CharacterCamera::Mode::fixed) {
      one.state.camera.eye = eye;
    }
    return {};
  });
}

}  // namespace diorama
