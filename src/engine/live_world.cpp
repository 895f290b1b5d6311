#include "engine/live_world.h"

#include "scene/rules.h"

namespace diorama::engine {

Result<vec3> checked(Vec3 vector, std::string_view what) {
  if (!within_reach(to_glm(vector))) {
    return fail("{0} needs three numbers from -{1:.7g} to {1:.7g}", what, world_reach);
  }
  return to_glm(vector);
}

Result<vec3> checked_place(Vec3 point, std::string_view what) {
  const vec3 place = DIORAMA_TRY(checked(point, what));
  const Result<> near = scene::check_playable(place);
  return near ? Result<vec3>(place) : fail("{} {}", what, near.error().message);
}

Result<float> checked(float number, std::string_view what, float least, float most) {
  if (number >= least && number <= most) {
    return number;
  }
  return fail("{} needs to be from {:.7g} to {:.7g}", what, least, most);
}

LiveWorld::LiveWorld(std::shared_ptr<Core> engine, std::shared_ptr<world::World> built,
                     std::shared_ptr<void> of_load)
    : core(std::move(engine)),
      callbacks(std::move(of_load)),
      description(built->content->fetcher->description),
      world(std::move(built)) {
  core->worlds.push_back(this);
  core->drawn = core->drawn != nullptr ? core->drawn : this;
  core->heard = core->heard != nullptr ? core->heard : this;
}

LiveWorld::~LiveWorld() {
  leave();
  // A large record takes long to free, too.
  core->cache.workers.discard(std::move(description));
}

void LiveWorld::unload() {
  if (world) {
    events = std::move(world->events);
    events.emplace_back(event::Unloaded());
    leave();
  }
}

void LiveWorld::leave() {
  if (!world) {
    return;
  }
  std::erase(core->worlds, this);
  core->drawn = core->drawn != this ? core->drawn : nullptr;
  if (core->heard == this) {
    core->heard = nullptr;
    core->sound.hush();
  }
  *world->content->fetcher->cancelled = true;
  core->cache.workers.discard(std::move(world));
}

Result<world::World*> LiveWorld::running() const {
  if (!world) {
    return fail("the world has been unloaded");
  }
  return world.get();
}

Result<Index> LiveWorld::index_of(ThingId thing) const {
  const world::Things& things = DIORAMA_TRY(running())->things;
  if (thing.index >= things.size() || things.id(static_cast<Index>(thing.index)) != thing) {
    return fail("the thing is not one of this world's");
  }
  return static_cast<Index>(thing.index);
}

Result<size_t> LiveWorld::steps_in(Seconds time, bool as_frame) const {
  constexpr float longest = 86'400;
  constexpr size_t most_in_frame = 5;
  DIORAMA_TRY(running());
  DIORAMA_TRY(checked(static_cast<float>(time.count()), "the time in seconds", 0, longest));
  return std::min(world->steps_in(time.count()), as_frame ? most_in_frame : SIZE_MAX);
}

Result<> LiveWorld::step() const {
  load::Content& content = *DIORAMA_TRY(running())->content;
  DIORAMA_TRY(world->step());
  if (content.options.patient && (content.busy() || !content.places.settled())) {
    DIORAMA_TRY(content.finish_places());
    world->things.admit(load::no_deadline);
  }
  if (core->heard == this) {
    core->sound.step(*world);
  } else {
    if (core->heard != nullptr) {
      core->sound.overhear(*world);
    }
    world->hearing.forget();
    world->soundscapes.forget();
  }
  return {};
}

void LiveWorld::end_advance(bool as_frame) {
  if (world) {
    if (world->content->streamer.options.stress) {
      world->content->streamer.drop_all();
    }
    share = as_frame ? world->spare_steps : 1;
  }
}

Result<> LiveWorld::advance(Seconds time, bool as_frame) {
  for (size_t steps = DIORAMA_TRY(steps_in(time, as_frame)); steps > 0; --steps) {
    DIORAMA_TRY(step());
  }
  end_advance(as_frame);
  events.clear();
  std::swap(events, world->events);
  return {};
}

}  // namespace diorama::engine
