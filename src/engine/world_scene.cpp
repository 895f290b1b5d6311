// What game code asks of entities, the time of day, zones and terrain.

#include <algorithm>

#include "engine/live_world.h"

namespace diorama {
namespace {

using engine::checked;

Result<> set_flag(const engine::LiveWorld& live, ThingId thing, bool world::ThingState::* flag,
                  bool value) {
  const Index index = DIORAMA_TRY(live.index_of(thing));
  if (const Thing& record = live.world->things.record(index); !record.loose) {
    return fail("\"{}\" is fixed: it is part of the place", record.id);
  }
  live.world->things.set_flag(index, flag, value);
  live.world->player.keep_seat();
  return {};
}

Result<world::LiveTerrain*> terrain_of(const engine::LiveWorld& live, ThingId thing) {
  const Index index = DIORAMA_TRY(live.index_of(thing));
  const Thing& record = live.world->things.record(index);
  if (record.terrain == no_index || !live.world->things.is_in(index)) {
    return fail("\"{}\" is no terrain, or is still loading", record.id);
  }
  return &live.world->terrains[record.terrain];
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
    return !std::ranges::contains(description().things[thing.index].tags, tag) ||
           live_->world->things.is_removed(static_cast<Index>(thing.index));
  });
  return found;
}

Result<> World::set_visible(ThingId thing, bool visible) {
  return guarded([&] { return set_flag(*live_, thing, &world::ThingState::visible, visible); });
}

Result<> World::set_enabled(ThingId thing, bool enabled) {
  return guarded([&] { return set_flag(*live_, thing, &world::ThingState::enabled, enabled); });
}

Result<> World::remove(ThingId thing) {
  return guarded([&] { return set_flag(*live_, thing, &world::ThingState::present, false); });
}

Result<> World::slide(ThingId thing, Vec3 way) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    return live_->world->things.slide(index, DIORAMA_TRY(checked(way, "the way")));
  });
}

Result<> World::set_velocity(ThingId thing, Vec3 velocity, Vec3 spin) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    const vec3 turning = glm::radians(DIORAMA_TRY(checked(spin, "the spin")));
    return live_->world->things.set_velocity(index, DIORAMA_TRY(checked(velocity, "the velocity")),
                                             turning);
  });
}

Result<> World::play_animation(ThingId thing, std::string_view name) {
  return guarded([&]() -> Result<> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    return live_->world->animations.play(index, name);
  });
}

Result<bool> World::signal(ThingId thing, std::string_view name) {
  return guarded([&]() -> Result<bool> {
    const Index index = DIORAMA_TRY(live_->index_of(thing));
    return live_->world->animations.signal(index, name);
  });
}

float World::time_of_day() const {
  return live_->world ? static_cast<float>(live_->world->zones.state.hours) : 0;
}

Result<> World::set_time_of_day(float hours) {
  return guarded([&]() -> Result<> {
    world::ZonesState& state = DIORAMA_TRY(live_->running())->zones.state;
    state.hours = glm::mod(DIORAMA_TRY(checked(hours, "the time of day")), 24.0F);
    return {};
  });
}

Result<> World::set_time_speed(float speed) {
  return guarded([&]() -> Result<> {
    world::ZonesState& state = DIORAMA_TRY(live_->running())->zones.state;
    state.speed = DIORAMA_TRY(checked(speed, "the clock's speed", 0, world_reach));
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
  return guarded([&]() -> Result<> {
    world::ZonesState& state = DIORAMA_TRY(live_->running())->zones.state;
    if (!description().ambience.environment_ids.contains(id)) {
      return fail("there is no environment \"{}\"", id);
    }
    if (description().ambience.cycle) {
      return fail("the world's look comes from its day cycle: set the time of day");
    }
    state.environment = id;
    return {};
  });
}

Result<> World::set_zone_looks(std::optional<ThingId> camera, bool on) {
  return guarded([&]() -> Result<> {
    std::set<Index>& plain = DIORAMA_TRY(live_->running())->zones.state.plain_cameras;
    const Index index = camera ? DIORAMA_TRY(live_->index_of(*camera)) : no_index;
    if (camera && !std::ranges::contains(description().viewpoints, index, &Viewpoint::thing)) {
      return fail("\"{}\" is no camera", description().things[index].id);
    }
    if (on) {
      plain.erase(index);
    } else {
      plain.insert(index);
    }
    return {};
  });
}

Result<float> World::zone_weight(ThingId zone, Vec3 point) const {
  return guarded([&]() -> Result<float> {
    const Index index = DIORAMA_TRY(live_->index_of(zone));
    const vec3 at = DIORAMA_TRY(checked(point, "the point"));
    float most = -1;
    for (const Zone& each : description().ambience.zones) {
      most = each.thing == index ? std::max(most, live_->world->zones.weight(each, at)) : most;
    }
    if (most < 0) {
      return fail("\"{}\" is no zone", description().things[index].id);
    }
    return most;
  });
}

Result<std::optional<float>> World::terrain_height(ThingId terrain, Vec3 point) const {
  return guarded([&]() -> Result<std::optional<float>> {
    const vec3 at = DIORAMA_TRY(checked(point, "the point"));
    return DIORAMA_TRY(terrain_of(*live_, terrain))->ground_at(at).transform([](vec3 ground) {
      return ground.y;
    });
  });
}

Result<float> World::terrain_sample(ThingId terrain, int column, int row) const {
  return guarded([&]() -> Result<float> {
    const world::LiveTerrain& ground = *DIORAMA_TRY(terrain_of(*live_, terrain));
    return ground.relief().pixels[DIORAMA_TRY(pixel_at(ground, column, row))];
  });
}

Result<> World::deform_terrain(ThingId terrain, int column, int row, int width,
                               std::span<const float> samples) {
  return guarded([&]() -> Result<> {
    world::LiveTerrain& ground = *DIORAMA_TRY(terrain_of(*live_, terrain));
    if (width <= 0 || samples.size() % width != 0) {
      return fail("the samples need to be whole rows of the width");
    }
    std::map<size_t, float> heights;
    for (int64_t at = 0; std::cmp_less(at, samples.size()); ++at) {
      const size_t pixel = DIORAMA_TRY(pixel_at(ground, column + at % width, row + at / width));
      heights[pixel] = DIORAMA_TRY(checked(samples[at], "each sample", 0, 1));
    }
    ground.set_heights(heights);
    // The ground may have risen round the player's feet.
    world::Player& player = live_->world->player;
    const vec3 feet = player.position();
    if (const std::optional<vec3> under = ground.ground_at(feet);
        under && under->y > feet.y && player.walker.on_ground() &&
        player.walker.ground() == terrain.index) {
      return player.teleport(*under);
    }
    return {};
  });
}

Result<std::string> World::region_at(ThingId terrain, Vec3 point) const {
  return guarded([&]() -> Result<std::string> {
    const vec3 at = DIORAMA_TRY(checked(point, "the point"));
    return std::string(DIORAMA_TRY(terrain_of(*live_, terrain))->region_at(at));
  });
}

Result<> World::paint_region(ThingId terrain, std::string_view region, Vec3 point, float radius,
                             bool on) {
  return guarded([&]() -> Result<> {
    const vec3 at = DIORAMA_TRY(checked(point, "the point"));
    DIORAMA_TRY(checked(radius, "the radius", 0, world_reach));
    return DIORAMA_TRY(terrain_of(*live_, terrain))->paint(region, at, radius, on);
  });
}

}  // namespace diorama
