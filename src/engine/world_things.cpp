// What game code asks of things, and has them do.

#include <algorithm>
#include <ranges>

#include "engine/live_world.h"
#include "scene/rules.h"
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

Result<world::ThingState*> vehicle_of(const engine::LiveWorld& live, ThingId thing) {
  const Index index = DIORAMA_TRY(live.index_of(thing));
  if (const Thing& record = live.world->things.record(index); !record.vehicle) {
    return fail("\"{}\" does not drive", record.id);
  }
  return &live.world->things[index];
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
  return guarded([&]() -> Result<ThingId> {
    const world::Things& things = DIORAMA_TRY(live_->running())->things;
    const std::vector<Thing>& records = description().things;
    if (const auto found = std::ranges::find(records, id, &Thing::id);
        found != records.end() && !id.empty()) {
      return things.id(static_cast<Index>(found - records.begin()));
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
  return world::find_thing(description().things, words,
                           [&](Index thing) { return things.is_removed(thing); })
      .transform([&](Index thing) { return things.id(thing); });
}

Result<ThingStatus> World::status(ThingId thing) const {
  return guarded([&]() -> Result<ThingStatus> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    return live_->world->things.status(index);
  });
}

Result<std::vector<ThingId>> World::near(Vec3 point, float radius) const {
  return guarded([&]() -> Result<std::vector<ThingId>> {
    world::Things& things = DIORAMA_TRY(live_->running())->things;
    const vec3 centre = DIORAMA_TRY(checked(point, "the point"));
    DIORAMA_TRY(checked(radius, "the radius", 0, infinity));
    return ids_of(things, things.near(centre, std::min(radius, 4 * world_reach)));
  });
}

Result<Stand> World::stand_for(ThingId thing, std::optional<Vec3> from) const {
  return guarded([&]() -> Result<Stand> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    const vec3 asker = DIORAMA_TRY(checked(from.value_or(Vec3()), "the asker's position"));
    world::World& world = *live_->world;
    if (const std::optional<Stand> authored = world.things.stand(index)) {
      return *authored;
    }
    return world::stand_beside(world.things, world.ground, index,
                               from ? std::optional(asker) : std::nullopt);
  });
}

Result<Placement> World::spot(ThingId thing, std::string_view name) const {
  return guarded([&]() -> Result<Placement> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    const Thing& record = description().things[index];
    const Index which =
        DIORAMA_TRY(named(record, record.rider, &RiderSpot::name, name, "rider's spot"));
    const world::ThingState& state = live_->world->things[index];
    const Pose pose = state.pose * world::spot_now(record, record.rider[which], state.joints);
    return Placement{to_public(pose.position), to_public(pose.rotation)};
  });
}

Result<float> World::joint(ThingId thing, std::string_view name) const {
  return guarded([&]() -> Result<float> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    const Thing& record = description().things[index];
    const Index which = DIORAMA_TRY(named(record, record.joints, &Joint::id, name, "joint"));
    return live_->world->things[index].joints[which];
  });
}

Result<std::optional<RayHit>> World::ray(Vec3 from, Vec3 direction, float length) const {
  return guarded([&]() -> Result<std::optional<RayHit>> {
    world::World& world = *DIORAMA_TRY(live_->running());
    const vec3 start = DIORAMA_TRY(checked(from, "the ray's start"));
    const vec3 along = unit_or(DIORAMA_TRY(checked(direction, "the ray's direction")), vec3(0));
    DIORAMA_TRY(checked(length, "the ray's length", 0, infinity));
    if (along == vec3(0)) {
      return fail("the ray's direction cannot be zero");
    }
    return world.pick(start, along, std::min(length, world_reach));
  });
}

Result<> World::push(ThingId thing, Vec3 impulse) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    return live_->world->things.push(index, DIORAMA_TRY(checked(impulse, "the impulse")));
  });
}

Result<> World::move(ThingId thing, Vec3 point, const MoveOptions& options) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    if (options.yaw && options.rotation) {
      return fail("give a yaw or a rotation, and not both");
    }
    DIORAMA_TRY(checked(options.yaw.value_or(0), "the yaw"));
    DIORAMA_TRY(checked(glm::length(to_glm(options.rotation.value_or(Quat()))),
                        "the rotation's length", 0.5F, 2));
    DIORAMA_TRY(checked(options.scale.value_or(Vec3()), "the scale"));
    return live_->world->things.move(index, DIORAMA_TRY(engine::checked_place(point, "the point")),
                                     options);
  });
}

Result<> World::reset(std::optional<ThingId> thing) {
  return guarded([&]() -> Result<> {
    world::Things& things = DIORAMA_TRY(live_->running())->things;
    if (thing) {
      const Index index = DIORAMA_TRY(live_->index_of(*thing));
      for (const Index member : things.reset_with(index)) {
        live_->world->behaviours.give_back(member);
      }
      things.reset(index);
      return {};
    }
    for (const auto& [pickup, what] : description().pickups) {
      live_->world->behaviours.give_back(pickup);
    }
    for (Index each = 0; std::cmp_less(each, things.size()); ++each) {
      if (things.record(each).whole == no_index && things.record(each).parent == no_index) {
        things.reset(each);
      }
    }
    return {};
  });
}

Result<float> World::set_joint(ThingId thing, std::string_view name, float value) {
  return guarded([&]() -> Result<float> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    const Thing& record = description().things[index];
    const Index which = DIORAMA_TRY(named(record, record.joints, &Joint::id, name, "joint"));
    return live_->world->things.set_joint(index, which, DIORAMA_TRY(checked(value, "the value")));
  });
}

Result<std::vector<ThingId>> World::break_apart(ThingId thing, Vec3 kick,
                                                std::span<const std::string> parts) {
  return guarded([&]() -> Result<std::vector<ThingId>> {
    const Index given = DIORAMA_TRY(live_->index_of(thing));
    const vec3 velocity = DIORAMA_TRY(checked(kick, "the kick"));
    world::Things& things = live_->world->things;
    const Index whole = things.record(given).whole != no_index ? things.record(given).whole : given;
    const Thing& record = things.record(whole);
    if (record.first_piece == no_index) {
      return {};
    }
    std::vector<Index> off;
    if (whole != given) {
      off.push_back(given - record.first_piece);
    }
    for (const std::string& part : parts) {
      // A piece's own id will do as well as its part's.
      const bool in_full = part.starts_with(record.id + ".") &&
                           !std::ranges::contains(record.parts, part, &Part::id);
      off.push_back(DIORAMA_TRY(named(record, record.parts, &Part::id,
                                      part.substr(in_full ? record.id.size() + 1 : 0), "part")));
    }
    return ids_of(things, things.break_apart(whole, velocity, off));
  });
}

Result<> World::drive(ThingId thing, Drive wish) {
  return guarded([&]() -> Result<> {
    world::ThingState& state = *DIORAMA_TRY(vehicle_of(*live_, thing));
    DIORAMA_TRY(checked({wish.throttle, wish.right, wish.brake}, "the rider's wish"));
    if (live_->world->things.is_in(static_cast<Index>(thing.index))) {
      state.drive = scene::within_range(wish);
    }
    return {};
  });
}

Result<> World::balance(ThingId thing, bool upright) {
  return guarded([&]() -> Result<> {
    world::ThingState& state = *DIORAMA_TRY(vehicle_of(*live_, thing));
    if (live_->world->things.is_in(static_cast<Index>(thing.index))) {
      state.balanced = upright;
    }
    return {};
  });
}

Result<> World::set_ride_speed(float speed) {
  return guarded([&]() -> Result<> {
    world::Things& things = DIORAMA_TRY(live_->running())->things;
    things.ride_speed = DIORAMA_TRY(checked(speed, "the ride speed", 0, world::fastest_ride));
    return {};
  });
}

float World::ride_speed() const {
  return live_->world ? live_->world->things.ride_speed : 0;
}

}  // namespace diorama
