#include "world/world.h"

#include "scene/rules.h"

namespace diorama::world {
namespace {

/// The pieces of a thing that is broken by hand fly away from the player this fast, m/s.
constexpr float use_kick = 2;
constexpr float use_kick_up = 1.2F;

}  // namespace

World::World(std::shared_ptr<load::Content> loaded, uint32_t serial)
    : content(std::move(loaded)),
      events{event::Loaded()},
      space(content->fetcher->commons.workers,
            content->description.things.size() + content->ground.pieces().size(),
            content->description.things.size()),
      things(*content, space, events, serial),
      ground(*content, space, things),
      player(*content, space, things, ground),
      hearing(*content, things),
      viewer(*content, things, player) {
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
  const vec3 eye = player.position() + y_axis * content->description.eye_height;
  things.clear_ways({player.position(), eye}, player.state.wish + player.velocity());
  if (has_ground) {
    player.step();
  }
  for (const Knock& knock : things.step()) {
    hearing.knock(knock);
  }
  content->places.follow(scene::ground_of(player.position()), scene::ground_of(player.velocity()));
  return {};
}

void World::update(load::Deadline deadline) {
  content->update(deadline);
  things.admit(deadline);
  viewer.keep_streaming();
}

Result<> World::use(Index thing, const std::function<Result<Rider>()>& figure) {
  const Index whole = things.record(thing).whole;
  thing = whole != no_index && !things[thing].separate ? whole : thing;
  const Thing& record = things.record(thing);
  if (player.state.riding == thing) {
    return player.get_off();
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
