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

Result<> World::set_visible(ThingId thing, bool visible) try {
  return set_flag(*live_, thing, &world::ThingState::visible, visible);
} catch (...) {
  return caught();
}

Result<> World::set_enabled(ThingId thing, bool enabled) try {
  return set_flag(*live_, thing, &world::ThingState::enabled, enabled);
} catch (...) {
  return caught();
}

Result<> World::remove(ThingId thing) try {
  return set_flag(*live_, thing, &world::ThingState::present, false);
} catch (...) {
  return caught();
}

Result<> World::slide(ThingId thing, Vec3 way) try {
  const Index index = DIORAMA_TRY(live_->index_of(thing));
  return live_->world->things.slide(index, DIORAMA_TRY(checked(way, "the way")));
} catch (...) {
  return caught();
}

Result<> World::set_velocity(ThingId thing, Vec3 velocity, Vec3 spin) try {
  const Index index = DIORAMA_TRY(live_->index_of(thing));
  const vec3 turning = glm::radians(DIORAMA_TRY(checked(spin, "the spin")));
  return live_->world->things.set_velocity(index, DIORAMA_TRY(checked(velocity, "the velocity")),
                                           turning);
} catch (...) {
  return caught();
}

Result<> World::play_animation(ThingId thing, std::string_view name) try {
  const Index index = DIORAMA_TRY(live_->index_of(thing));
  return live_->world->animations.play(index, name);
} catch (...) {
  return caught();
}

Result<bool> World::signal(ThingId thing, std::string_view name) try {
  const Index index = DIORAMA_TRY(live_->index_of(thing));
  return live_->world->animations.signal(index, name);
} catch (...) {
  return caught();
}

float World::time_of_day() const {
  return live_->world ? static_cast<float>(live_->world->zones.state.hours) : 0;
}

Result<> World::set_time_of_day(float hours) try {
  world::ZonesState& state = DIORAMA_TRY(live_->running())->zones.state;
  state.hours = glm::mod(DIORAMA_TRY(checked(hours, "the time of day")), 24.0F);
  return {};
} catch (...) {
  return caught();
}

Result<> World::set_time_speed(float speed) try {
  world::ZonesState& state = DIORAMA_TRY(live_->running())->zones.state;
  state.speed = DIORAMA_TRY(checked(speed, "the clock's speed", 0, world_reach));
  return {};
} catch (...) {
  return caught();
}

std::optional<Environment> World::environment(Vec3 eye) const {
  if (!live_->world || !checked(eye, "the eye")) {
    return std::nullopt;
  }
  return live_->world->zones.look_at(to_glm(eye), nullptr)
      .transform([](const world::Zones::Look& look) { return look.environment; });
}

Result<> World::set_environment(const std::string& id) try {
  world::ZonesState& state = DIORAMA_TRY(live_->running())->zones.state;
  if (!description().ambience.environment_ids.contains(id)) {
    return fail("there is no environment \"{}\"", id);
  }
  if (description().ambience.cycle) {
    return fail("the world's look comes from its day cycle: set the time of day");
  }
  state.environment = id;
  return {};
} catch (...) {
  return caught();
}

Result<> World::set_zone_looks(std::optional<ThingId> camera, bool on) try {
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
} catch (...) {
  return caught();
}

Result<float> World::zone_weight(ThingId zone, Vec3 point) const try {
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
} catch (...) {
  return caught();
}

Result<std::optional<float>> World::terrain_height(ThingId terrain, Vec3 point) const try {
  const vec3 at = DIORAMA_TRY(checked(point, "the point"));
  return DIORAMA_TRY(terrain_of(*live_, terrain))->ground_at(at).transform([](vec3 ground) {
    return ground.y;
  });
} catch (...) {
  return caught();
}

Result<float> World::terrain_sample(ThingId terrain, int column, int row) const try {
  const world::LiveTerrain& ground = *DIORAMA_TRY(terrain_of(*live_, terrain));
  return ground.relief().pixels[DIORAMA_TRY(pixel_at(ground, column, row))];
} catch (...) {
  return caught();
}

Result<> World::deform_terrain(ThingId terrain, int column, int row, int width,
                               std::span<const float> samples) try {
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
} catch (...) {
  return caught();
}

Result<std::string> World::region_at(ThingId terrain, Vec3 point) const try {
  const vec3 at = DIORAMA_TRY(checked(point, "the point"));
  return std::string(DIORAMA_TRY(terrain_of(*live_, terrain))->region_at(at));
} catch (...) {
  return caught();
}

Result<> World::paint_region(ThingId terrain, std::string_view region, Vec3 point, float radius,
                             bool on) try {
  const vec3 at = DIORAMA_TRY(checked(point, "the point"));
  DIORAMA_TRY(checked(radius, "the radius", 0, world_reach));
  return DIORAMA_TRY(terrain_of(*live_, terrain))->paint(region, at, radius, on);
} catch (...) {
  return caught();
}

}  // namespace diorama
