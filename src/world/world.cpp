#include "world/world.h"

#include <algorithm>

#include "scene/rules.h"

namespace diorama::world {
namespace {

/// The pieces of a thing that is broken by hand fly away from the player this fast, m/s.
constexpr float use_kick = 2;
constexpr float use_kick_up = 1.2F;

size_t most_moving(const load::Content& content) {
  return std::ranges::count_if(content.description.things, scene::moves, &Thing::body) +
         content.options.room_to_spawn;
}

std::deque<LiveTerrain> terrains_of(load::Content& content, Things& things) {
  std::deque<LiveTerrain> terrains;
  for (const Terrain& terrain : content.description.terrains) {
    terrains.emplace_back(terrain, content, things);
  }
  return terrains;
}

/// The smallest fixed thing whose box holds a point of the ground.
std::optional<ThingId> fixed_thing_at(Things& things, vec3 point) {
  constexpr float slack = 0.02F;
  std::vector<Index> found = things.near(point, slack);
  std::erase_if(found, [&](Index thing) { return things.record(thing).loose; });
  const auto smallest = std::ranges::min_element(
      found, {}, [&](Index thing) { return glm::length(things.box(thing).size()); });
  return smallest == found.end() ? std::nullopt : std::optional(things.id(*smallest));
}

}  // namespace

World::World(std::shared_ptr<load::Content> loaded, uint32_t serial)
    : content(std::move(loaded)),
      events{event::Loaded()},
      space(content->fetcher->cache.workers, content->most_things + content->ground.pieces().size(),
            content->most_things, most_moving(*content), to_glm(content->description.gravity),
            content->description.material_pairs, content->description.drag),
      things(*content, space, events, serial),
      ground(*content, space, things),
      player(*content, space, things, ground),
      terrains(terrains_of(*content, things)),
      zones(content->description, things, terrains, events),
      rigs(*content, space, things, ground, events),
      animations(*content, things),
      behaviours(content->description, things, events),
      navigation(*content, space, things),
      follower(content->description, navigation, player, events),
      hearing(*content, things),
      soundscapes(*content, things, zones),
      viewer(*content, things, player, zones, animations, terrains, navigation) {
  space.optimise();
}

size_t World::steps_in(double seconds) {
  // A step typed as 0.01666 is a step.
  constexpr double slack = 1e-3;
  const double steps = spare_steps + seconds * std::round(1 / scene::step_seconds);
  const double whole = std::floor(steps + slack);
  spare_steps = steps - whole < slack ? 0 : static_cast<float>(steps - whole);
  return static_cast<size_t>(whole);
}

Result<> World::step() {
  const bool has_ground = DIORAMA_TRY(ground.keep(player.position(), player.velocity()));
  const auto upright = [&] {
    return Bounds{player.position(), player.position() + y_axis * content->description.eye_height};
  };
  if (has_ground) {
    follower.step();
  }
  things.clear_ways(upright(), player.state.wish + player.velocity());
  if (has_ground) {
    player.step();
  }
  for (const Knock& knock : DIORAMA_TRY(things.step())) {
    hearing.knock(knock);
  }
  behaviours.step(upright());
  player.follow_floor();
  animations.step();
  zones.step(player.position(), [this](Index sound, vec3 at) { soundscapes.play(sound, at); });
  rigs.step(upright());
  content->places.follow(scene::ground_of(player.position()), scene::ground_of(player.velocity()));
  return {};
}

Result<std::optional<RayHit>> World::pick(vec3 from, vec3 direction, float length, Index ignore) {
  const auto counts = [&](physics::BodyId id) {
    const Body* body = id < things.size() ? &things.record(static_cast<Index>(id)).body : nullptr;
    return body == nullptr ||
           (body->pickable && !body->pick_shape && std::cmp_not_equal(id, ignore));
  };
  std::optional<physics::RayHit> hit = DIORAMA_TRY(ground.cast(from, direction, length, counts));
  for (const Index thing : things.picked_otherwise) {
    const Pose& pose = things[thing].pose;
    const physics::Shape& shape = things.solid(thing).pick;
    const auto own =
        shape && things.is_active(thing)
            ? shape.cast(pose.inverse() * from, glm::conjugate(pose.rotation) * direction,
                         hit ? hit->distance : length)
            : std::nullopt;
    hit = own ? physics::RayHit{pose * own->point, pose.rotation * own->normal, own->distance,
                                static_cast<uint32_t>(thing)}
              : hit;
  }
  return hit.transform([&](const physics::RayHit& found) {
    return RayHit{to_public(found.point), to_public(found.normal), found.distance,
                  found.body < things.size() ? things.id(static_cast<Index>(found.body))
                                             : fixed_thing_at(things, found.point)};
  });
}

void World::update(load::Deadline deadline) {
  content->update(deadline);
  things.admit(deadline);
  viewer.keep_streaming();
}

Result<> World::use(Index thing, const std::function<Result<Rider>()>& figure) {
  thing = things.owner(thing);
  const Thing& record = things.record(thing);
  if (player.state.riding == thing) {
    return player.get_off();
  }
  if (DIORAMA_TRY(behaviours.use(thing))) {
    return {};
  }
  if (find_spot(record, "seat") != nullptr) {
    return player.get_on(thing, DIORAMA_TRY(figure()), "");
  }
  if (record.first_piece != no_index && things[thing].separate) {
    const vec3 away =
        unit_or((things[thing].pose.position - player.position()) * vec3(1, 0, 1), z_axis);
    things.break_apart(thing, away * use_kick + y_axis * use_kick_up, {});
    return {};
  }
  if (!things.is_in(thing) || record.vehicle || !things.toggle_joints(thing)) {
    return fail("\"{}\" has no seat, nothing that opens and nothing that comes off", record.id);
  }
  return {};
}

}  // namespace diorama::world
