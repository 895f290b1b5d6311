#include "world/world.h"

#include "scene/rules.h"
#include "world/characters/characters.h"

namespace diorama::world {
namespace {

/// A thing that drives is reported this often while it is under way, seconds.
constexpr float vehicles_move_every = 0.1F;

/// Tells apart the things of all the worlds of a process, whichever engine they are in.
uint32_t next_serial() {
  static std::atomic<uint32_t> last = 0;
  return ++last;
}

size_t most_moving(const load::Scene& scene) {
  return std::ranges::count_if(scene.description.things, scene::moves, &Thing::body) +
         scene.options.room_to_spawn;
}

/// Takes a thing to where a step has put its body, and tells of its knocks and moves.
void follow_body(World& world, const physics::MovedBody& moved) {
  Things& things = world.things;
  const auto thing = static_cast<Index>(moved.body);
  ThingState& state = things[thing];
  const Pose before = state.pose;
  things.set_pose(thing, moved.pose, true);
  world.bodies.carry_children(thing, before, false);
  MotionTuning tuning = world.scene.options.motion;
  if (world.bodies.ride(thing) != nullptr) {
    tuning.move_every = std::min(tuning.move_every, vehicles_move_every);
    world.vehicles.show(thing);
  }
  const Pose centre = things.middle(thing);
  const float elapsed =
      (things.steps - std::exchange(state.tracked_at, things.steps)) * scene::step_seconds;
  const MotionStep found = state.tracker.step(centre, elapsed, tuning);
  if (found.hit > 0) {
    world.sounds.knock(things, thing, found.hit);
    things.events.emplace_back(event::Hit{things.id(thing), found.hit});
  }
  const bool rested_elsewhere = !moved.awake && state.tracker.rested(centre);
  if (found.moved || rested_elsewhere) {
    things.tell_moved(thing);
  }
}

}  // namespace

World::World(std::shared_ptr<load::Streaming> loaded)
    : streaming(std::move(loaded)),
      scene(*streaming->scene),
      records(std::make_shared<Records>(scene)),
      events{event::Loaded()},
      space(scene.workers(), scene.most_things() + scene.ground.size(), scene.most_things(),
            most_moving(scene), to_glm(scene.description.gravity), scene.description.material_pairs,
            scene.description.drag),
      things(scene, *records, events, problems, next_serial()),
      bodies(*streaming, space, things),
      joints(things),
      vehicles(bodies),
      ground(streaming->ground, bodies),
      player(characters.try_emplace(no_index, bodies, ground, no_index).first->second),
      zones(scene.description, bodies, terrains, sounds),
      rigs(bodies, ground),
      spawner(*records, streaming->store, bodies, rigs.sensors),
      animations(streaming->store, things),
      behaviours(bodies),
      navigation(streaming->store, bodies, ground.footing) {
  for (const Terrain& record : scene.description.terrains) {
    terrains.emplace_back(record, streaming->store, bodies);
  }
  for (Index thing = 0; std::cmp_less(thing, things.size()); ++thing) {
    if (things.record(thing).body.pick_shape) {
      picked_otherwise.push_back(thing);
    }
  }
  take_stock(*this);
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

Result<> World::step_bodies() {
  ++things.steps;
  joints.step();
  vehicles.control();
  bodies.link_ragdolls();
  for (const physics::MovedBody& moved : DIORAMA_TRY(space.step(things.steps))) {
    follow_body(*this, moved);
  }
  return {};
}

Result<> World::step() {
  sounds.knocks.clear();
  sounds.cues.clear();
  step_characters(*this, DIORAMA_TRY(ground.keep(player.position(), player.velocity())));
  bodies.late.clear_ways();
  DIORAMA_TRY(step_bodies());
  behaviours.step();
  std::vector<Index> others;
  for (auto& [thing, who] : characters) {
    if (thing != no_index) {
      others.push_back(thing);
    }
    if (!who.is_active()) {
      continue;
    }
    // A companion leaves what lies about to the player.
    if (who.is_player() || who.state.activity.kind == Activity::Kind::none) {
      behaviours.touch(who.upright(), {who.id(), who.state.inventory});
    }
    who.end_step();
  }
  animations.step();
  zones.step(player.position(), others);
  rigs.step(player.upright(), player.radius());
  streaming->places.follow(scene::ground_of(player.position()),
                           scene::ground_of(player.velocity()));
  if (scene.options.patient && (streaming->busy() || !streaming->places.settled())) {
    DIORAMA_TRY(streaming->finish_places());
    bodies.admit(load::no_deadline);
  }
  return {};
}

void World::update(load::Deadline deadline) {
  streaming->update(deadline);
  bodies.admit(deadline);
}

ThingStatus World::status(Index thing) const {
  ThingStatus found = bodies.status(thing);
  if (const auto who = characters.find(thing); who != characters.end() && who->second.is_active()) {
    found.velocity = to_public(who->second.velocity());
    found.speed = glm::length(who->second.velocity());
    found.asleep = found.speed == 0;
  }
  return found;
}

std::vector<Problem> World::all_problems() {
  for (const Problem& problem : scene.fetcher->problems.list()) {
    problems.add(problem, problem.severity);
  }
  return problems.list();
}

}  // namespace diorama::world
