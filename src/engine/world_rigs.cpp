// What game code spawns, and asks of helpers.

#include "engine/live_world.h"
#include "world/characters/characters.h"

namespace diorama {
namespace {

using engine::checked;

Result<ThingId> spawn_in(const engine::LiveWorld& live, world::Spawned spawned) {
  world::World& world = *DIORAMA_TRY(live.running());
  SpawnOptions& options = spawned.options;
  DIORAMA_TRY(engine::checked_place(options.position, "the position"));
  DIORAMA_TRY(checked(options.mass.value_or(1), "the mass", 1e-3F, world_reach));
  DIORAMA_TRY(checked(glm::length(to_glm(options.rotation)), "the rotation's length", 0.5F, 2));
  options.rotation = to_public(glm::normalize(to_glm(options.rotation)));
  const Index thing = DIORAMA_TRY(world.spawner.spawn(std::move(spawned)));
  // It may have taken the place of a character that was removed.
  world::take_stock(world);
  return world.things.id(thing);
}

/// A thing and one of its helpers.
Result<std::pair<Index, Index>> find_helper(const engine::LiveWorld& live, ThingId thing,
                                            RigHelper::Kind kind, std::string_view key) {
  const Index index = DIORAMA_TRY(live.index_of(thing));
  return std::pair{index, DIORAMA_TRY(live.world->rigs.find(index, kind, key))};
}

}  // namespace

Result<ThingId> World::spawn(const Rig& rig, const SpawnOptions& options) {
  return guarded([&] { return spawn_in(*live_, {rig, options}); });
}

Result<ThingId> World::spawn_model(std::string_view asset, const SpawnOptions& options) {
  return guarded([&] { return spawn_in(*live_, {std::string(asset), options}); });
}

Result<ThingId> World::spawn_prefab(std::string_view id, const SpawnOptions& options) {
  return live_->call([&](world::World& world) -> Result<ThingId> {
    const world::Original original = DIORAMA_TRY(world.spawner.original(id));
    const ThingId made = DIORAMA_TRY(spawn_in(*live_, {original, options}));
    if (const std::string_view part = original.prefab->lacks; !part.empty()) {
      world.problems.add(
          {description().record, "", text("a copy of \"{}\" is without its {}", id, part)},
          Severity::warning);
    }
    return made;
  });
}

Result<Placement> World::helper(ThingId thing, RigHelper::Kind kind, std::string_view key) const {
  return guarded([&]() -> Result<Placement> {
    const auto [index, helper] = DIORAMA_TRY(find_helper(*live_, thing, kind, key));
    const Pose pose = live_->world->rigs.pose(index, helper);
    return Placement{to_public(pose.position), to_public(pose.rotation)};
  });
}

Result<> World::set_sensor(ThingId thing, std::string_view key, bool on) {
  return guarded([&]() -> Result<> {
    const std::pair sensor = DIORAMA_TRY(find_helper(*live_, thing, RigHelper::Kind::sensor, key));
    if (on) {
      live_->world->rigs.sensors.active.insert(sensor);
    } else {
      live_->world->rigs.sensors.active.erase(sensor);
    }
    return {};
  });
}

Result<std::optional<RayHit>> World::cast_helper(ThingId thing, std::string_view key) const {
  return guarded([&]() -> Result<std::optional<RayHit>> {
    const auto [index, helper] =
        DIORAMA_TRY(find_helper(*live_, thing, RigHelper::Kind::raycast, key));
    world::World& world = *live_->world;
    const Pose pose = world.rigs.pose(index, helper);
    return world.pick(pose.position, pose.rotation * y_axis,
                      world.rigs.helper(index, helper)->length, index);
  });
}

Result<> World::fire_helper(ThingId thing, RigHelper::Kind kind, std::string_view key,
                            float scale) {
  return guarded([&]() -> Result<> {
    if (kind != RigHelper::Kind::force_point && kind != RigHelper::Kind::explosion_point) {
      return fail("only force points and explosion points push");
    }
    const auto [index, helper] = DIORAMA_TRY(find_helper(*live_, thing, kind, key));
    return live_->world->rigs.fire(index, helper, DIORAMA_TRY(checked(scale, "the scale")));
  });
}

Result<std::optional<Penetration>> World::penetration(ThingId thing, std::string_view key) const {
  return guarded([&]() -> Result<std::optional<Penetration>> {
    const auto [index, helper] =
        DIORAMA_TRY(find_helper(*live_, thing, RigHelper::Kind::penetration_point, key));
    const world::Things& things = live_->world->things;
    return DIORAMA_TRY(live_->world->rigs.penetration(index, helper))
        .transform([&](physics::Overlap found) {
          return Penetration{found.second,
                             found.first < things.size()
                                 ? std::optional(things.id(static_cast<Index>(found.first)))
                                 : std::nullopt};
        });
  });
}

}  // namespace diorama
