// What game code asks of entities, the time of day, zones and terrain.

#include <algorithm>

#include "engine/live_world.h"
#include "world/characters/characters.h"
#include "world/things/commands.h"

namespace diorama {
namespace {

using engine::checked;

Result<> set_flag(const engine::LiveWorld& live, ThingId thing, bool world::ThingState::* flag,
                  bool value) {
  return live.on(
      thing, [&](world::World& world, Index index) { return world.set_flag(index, flag, value); });
}

Result<size_t> pixel_at(const world::LiveTerrain& terrain, int64_t column, int64_t row) {
  const int side = terrain.relief().side;
  if (std::min(column, row) < 0 || std::max(column, row) >= side) {
    return fail("the terrain's columns and rows run from 0 to {}", side - 1);
  }
  return row * side + column;
}

}  // namespace

std::vector<ThingId> World::tagged(std::string_view tag) const {
  std::vector<ThingId> found = things();
  std::erase_if(found, [&](ThingId thing) {
    return !std::ranges::contains((*live_->records)->things[thing.index].tags, tag) ||
           live_->world->things.is_removed(static_cast<Index>(thing.index));
  });
  return found;
}

Result<> World::set_visible(ThingId thing, bool visible) {
  return set_flag(*live_, thing, &world::ThingState::visible, visible);
}

Result<> World::set_enabled(ThingId thing, bool enabled) {
  return set_flag(*live_, thing, &world::ThingState::enabled, enabled);
}

Result<> World::remove(ThingId thing) {
  return set_flag(*live_, thing, &world::ThingState::present, false);
}

Result<> World::slide(ThingId thing, Vec3 way) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<> {
    DIORAMA_TRY(world::slide(world.bodies, index, DIORAMA_TRY(checked(way, "the way"))));
    world::follow_things(world);
    return {};
  });
}

Result<> World::set_velocity(ThingId thing, Vec3 velocity, Vec3 spin) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<> {
    const vec3 turning = glm::radians(DIORAMA_TRY(checked(spin, "the spin")));
    return world::set_velocity(world.bodies, index, DIORAMA_TRY(checked(velocity, "the velocity")),
                               turning);
  });
}

Result<> World::play_animation(ThingId thing, std::string_view name) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<> {
    return world.animations.play(index, name);
  });
}

Result<bool> World::signal(ThingId thing, std::string_view name) {
  return live_->on(thing, [&](world::World& world, Index index) -> Result<bool> {
    return world.animations.signal(index, name);
  });
}

float World::time_of_day() const {
  return live_->world ? static_cast<float>(live_->world->zones.state.hours) : 0;
}

Result<> World::set_time_of_day(float hours) {
  return live_->call([&](world::World& world) -> Result<> {
    world.zones.state.hours = glm::mod(DIORAMA_TRY(checked(hours, "the time of day")), 24.0F);
    return {};
  });
}

Result<> World::set_time_speed(float speed) {
  return live_->call([&](world::World& world) -> Result<> {
    world.zones.state.speed = DIORAMA_TRY(checked(speed, "the clock's speed", 0, world_reach));
    return {};
  });
}

std::optional<Environment> World::environment(Vec3 eye) const {
  if (!live_->world || !checked(eye, "the eye")) {
    return std::nullopt;
  }
  return live_->world->zones.look_at(to_glm(eye), nullptr)
      .transform([](const world::Zones::Look& look) { return look.environment; });
}

Result<> World::set_environment(const std::string& id) {
  return live_->call([&](world::World& world) { return world.zones.set_environment(id); });
}

Result<> World::set_zone_looks(std::optional<ThingId> camera, bool on) {
  return live_->call([&](world::World& world) -> Result<> {
    return world.zones.set_looks(camera ? DIORAMA_TRY(live_->index_of(*camera)) : no_index, on);
  });
}

Result<float> World::zone_weight(ThingId zone, Vec3 point) const {
  return live_->on(zone, [&](world::World& world, Index index) -> Result<float> {
    return world.zones.weight(index, DIORAMA_TRY(checked(point, "the point")));
  });
}

Result<std::optional<float>> World::terrain_height(ThingId terrain, Vec3 point) const {
  return live_->on(terrain, [&](world::World& world, Index index) -> Result<std::optional<float>> {
    const vec3 at = DIORAMA_TRY(checked(point, "the point"));
    return DIORAMA_TRY(world.terrain(index))->ground_at(at).transform([](vec3 ground) {
      return ground.y;
    });
  });
}

Result<float> World::terrain_sample(ThingId terrain, int column, int row) const {
  return live_->on(terrain, [&](world::World& world, Index index) -> Result<float> {
    const world::LiveTerrain& ground = *DIORAMA_TRY(world.terrain(index));
    return ground.relief().pixels[DIORAMA_TRY(pixel_at(ground, column, row))];
  });
}

Result<> World::deform_terrain(ThingId terrain, int column, int row, int width,
                               std::span<const float> samples) {
  return live_->on(terrain, [&](world::World& world, Index index) -> Result<> {
    world::LiveTerrain& ground = *DIORAMA_TRY(world.terrain(index));
    if (width <= 0 || samples.size() % width != 0) {
      return fail("the samples need to be whole rows of the width");
    }
    std::map<size_t, float> heights;
    for (int64_t at = 0; std::cmp_less(at, samples.size()); ++at) {
      const size_t pixel = DIORAMA_TRY(pixel_at(ground, column + at % width, row + at / width));
      heights[pixel] = DIORAMA_TRY(checked(samples[at], "each sample", 0, 1));
    }
    return world.deform(ground, heights);
  });
}

Result<std::string> World::region_at(ThingId terrain, Vec3 point) const {
  return live_->on(terrain, [&](world::World& world, Index index) -> Result<std::string> {
    const vec3 at = DIORAMA_TRY(checked(point, "the point"));
    return std::string(DIORAMA_TRY(world.terrain(index))->region_at(at));
  });
}

Result<> World::paint_region(ThingId terrain, std::string_view region, Vec3 point, float radius,
                             bool on) {
  return live_->on(terrain, [&](world::World& world, Index index) -> Result<> {
    const vec3 at = DIORAMA_TRY(checked(point, "the point"));
    DIORAMA_TRY(checked(radius, "the radius", 0, world_reach));
    return DIORAMA_TRY(world.terrain(index))->paint(region, at, radius, on);
  });
}

}  // namespace diorama
