// What game code asks of things, and has them do.

#include <algorithm>

#include "engine/live_world.h"
#include "scene/rules.h"
#include "world/characters/characters.h"
#include "world/things/commands.h"
#include "world/things/words.h"

namespace diorama {
namespace {

using engine::checked;

using scene::named;

std::vector<ThingId> ids_of(const world::Things& things, const std::vector<Index>& indices) {
  std::vector<ThingId> ids(indices.size());
  std::ranges::transform(indices, ids.begin(), [&](Index thing) { return things.id(thing); });
  return ids;
}

}  // namespace

std::vector<ThingId> World::things() const {
  std::vector<ThingId> ids;
  for (size_t thing = 0; live_->world && thing < live_->world->things.size(); ++thing) {
    if (!live_->world->things.is_vacant(static_cast<Index>(thing))) {
      ids.push_back(live_->world->things.id(static_cast<Index>(thing)));
    }
  }
  return ids;
}

Result<ThingId> World::thing(std::string_view id) const {
  return live_->call([&](world::World& world) -> Result<ThingId> {
    const std::vector<Thing>& records = (*live_->records)->things;
    if (const auto found = std::ranges::find(records, id, &Thing::id);
        found != records.end() && !id.empty()) {
      return world.things.id(static_cast<Index>(found - records.begin()));
    }
    const std::optional<ThingId> alike = find(id);
    return fail("there is no thing \"{}\"{}", id,
                alike ? text("; the nearest id is \"{}\"", records[alike->index].id) : "");
  });
}

std::optional<ThingId> World::find(std::string_view words) const {
  if (!live_->world) {
    return std::nullopt;
  }
  const world::Things& things = live_->world->things;
  return world::find_thing((*live_->records)->things, words,
                           [&](Index thing) { return things.is_removed(thing); })
      .transform([&](Index thing) { return things.id(thing); });
}

Result<ThingStatus> World::status(ThingId thing) const {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<ThingStatus> {
    return world.status(index);
  });
}

Result<std::vector<ThingId>> World::near(Vec3 point, float radius) const {
  return live_->call([&](world::World& world) -> Result<std::vector<ThingId>> {
    const vec3 centre = DIORAMA_TRY(checked(point, "the point"));
    DIORAMA_TRY(checked(radius, "the radius", 0, infinity));
    return ids_of(world.things, world.things.near(centre, std::min(radius, 4 * world_reach)));
  });
}

Result<Stand> World::stand_for(ThingId thing, std::optional<Vec3> from) const {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<Stand> {
    const vec3 asker = DIORAMA_TRY(checked(from.value_or(Vec3()), "the asker's position"));
    return world::stand_for(world.things, world.ground, index,
                            from ? std::optional(asker) : std::nullopt);
  });
}

Result<Placement> World::spot(ThingId thing, std::string_view name) const {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<Placement> {
    const Thing& record = world.things.record(index);
    const Index which =
        DIORAMA_TRY(named(record, record.rider, &RiderSpot::name, name, "rider's spot"));
    const world::ThingState& state = world.things[index];
    const Pose pose = state.pose * world::spot_now(record, record.rider[which], state.joints);
    return Placement{to_public(pose.position), to_public(pose.rotation)};
  });
}

Result<float> World::joint(ThingId thing, std::string_view name) const {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<float> {
    const Thing& record = world.things.record(index);
    const Index which = DIORAMA_TRY(named(record, record.joints, &Joint::id, name, "joint"));
    return world.things[index].joints[which];
  });
}

Result<std::optional<RayHit>> World::ray(Vec3 from, Vec3 direction, float length) const {
  return live_->call([&](world::World& world) -> Result<std::optional<RayHit>> {
    const vec3 start = DIORAMA_TRY(checked(from, "the ray's start"));
    const vec3 along = unit_or(DIORAMA_TRY(checked(direction, "the ray's direction")), vec3(0));
    DIORAMA_TRY(checked(length, "the ray's length", 0, infinity));
    if (along == vec3(0)) {
      return fail("the ray's direction cannot be zero");
    }
    return world.pick(start, along, std::min(length, world_reach));
  });
}

Result<> World::push(ThingId thing, Vec3 impulse, std::optional<Vec3> at) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<> {
    const vec3 point = DIORAMA_TRY(checked(at.value_or(Vec3()), "the point"));
    return world::push(world.bodies, index, DIORAMA_TRY(checked(impulse, "the impulse")),
                       at ? std::optional(point) : std::nullopt);
  });
}

Result<> World::move(ThingId thing, Vec3 point, const MoveOptions& options) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<> {
    if (options.yaw && options.rotation) {
      return fail("give a yaw or a rotation, and not both");
    }
    DIORAMA_TRY(checked(options.yaw.value_or(0), "the yaw"));
    DIORAMA_TRY(checked(glm::length(to_glm(options.rotation.value_or(Quat()))),
                        "the rotation's length", 0.5F, 2));
    DIORAMA_TRY(checked(options.scale.value_or(Vec3()), "the scale"));
    DIORAMA_TRY(world::move_to(world.bodies, index,
                               DIORAMA_TRY(engine::checked_place(point, "the point")), options));
    world::follow_things(world);
    return {};
  });
}

Result<> World::reset(std::optional<ThingId> thing) {
  return live_->call([&](world::World& world) -> Result<> {
    world.reset(thing ? DIORAMA_TRY(live_->index_of(*thing)) : no_index);
    return {};
  });
}

Result<float> World::set_joint(ThingId thing, std::string_view name, float value) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<float> {
    const Thing& record = world.things.record(index);
    const Index which = DIORAMA_TRY(named(record, record.joints, &Joint::id, name, "joint"));
    return world::set_joint(world.things, index, which, DIORAMA_TRY(checked(value, "the value")));
  });
}

Result<std::vector<ThingId>> World::break_apart(ThingId thing, Vec3 kick,
                                                std::span<const std::string> parts) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<std::vector<ThingId>> {
    const vec3 velocity = DIORAMA_TRY(checked(kick, "the kick"));
    return ids_of(world.things,
                  DIORAMA_TRY(world::break_apart(world.bodies, index, velocity, parts)));
  });
}

Result<> World::drive(ThingId thing, Drive wish) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<> {
    DIORAMA_TRY(checked({wish.throttle, wish.right, wish.brake}, "the rider's wish"));
    return world.vehicles.drive(index, wish);
  });
}

Result<> World::balance(ThingId thing, bool upright) {
  return live_->on(thing, [&](world::World& world, Index index) {
    return world.vehicles.balance(index, upright);
  });
}

Result<> World::set_ride_speed(float speed) {
  return live_->call([&](world::World& world) -> Result<> {
    world.vehicles.ride_speed =
        DIORAMA_TRY(checked(speed, "the ride speed", 0, world::fastest_ride));
    return {};
  });
}

float World::ride_speed() const {
  return live_->world ? live_->world->vehicles.ride_speed : 0;
}

}  // namespace diorama
