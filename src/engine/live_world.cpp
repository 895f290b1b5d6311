#include "engine/live_world.h"

#include "scene/rules.h"
#include "world/characters/characters.h"

namespace diorama::engine {

namespace {

/// False if `old` is not the one that is selected.
bool replace(std::atomic<const LiveWorld*>& selected, const LiveWorld* old, const LiveWorld* next) {
  return selected.compare_exchange_strong(old, next);
}

}  // namespace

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
                     std::shared_ptr<void> of_scene)
    : core(std::move(engine)),
      lease(std::move(of_scene)),
      records(built->records),
      world(std::move(built)),
      viewer(std::make_shared<view::Viewer>(*world)),
      listener(*world) {
  world->read_model = [engine = core.get()](const std::string& file) {
    return engine->character_model(file);
  };
  for (world::Character& who : std::views::values(world->characters)) {
    if (const auto model = world::model_named(*world, who.state.body.model.value_or(""))) {
      who.model = *model;
    } else {
      world->problems.add(model.error(), Severity::warning);
    }
  }
}

void LiveWorld::join_engine(std::shared_ptr<void> of_load) {
  callbacks = std::move(of_load);
  core->worlds.push_back(this);
  for (std::atomic<const LiveWorld*>* selected : {&core->drawn, &core->heard}) {
    replace(*selected, nullptr, this);
  }
}

LiveWorld::~LiveWorld() {
  leave();
  // A large record takes long to free, too.
  core->cache.workers.discard(std::move(records));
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
  if (!scene) {
    std::erase(core->worlds, this);
  }
  replace(core->drawn, this, nullptr);
  if (replace(core->heard, this, nullptr)) {
    core->sound.hush();
  }
  lease = nullptr;
  scene = nullptr;
  core->cache.workers.discard(std::move(viewer));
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

Result<world::Character*> LiveWorld::character_of(Who who) const {
  const Index thing = who.thing ? DIORAMA_TRY(index_of(*who.thing)) : no_index;
  const auto found = DIORAMA_TRY(running())->characters.find(thing);
  if (found == world->characters.end()) {
    return fail("\"{}\" is no character", world->things.record(thing).id);
  }
  return &found->second;
}

Result<size_t> LiveWorld::steps_in(Seconds time, bool as_frame) const {
  constexpr size_t most_in_frame = 5;
  DIORAMA_TRY(running());
  DIORAMA_TRY(checked(static_cast<float>(time.count()), "the time in seconds", 0, longest_advance));
  return std::min(world->steps_in(time.count()), as_frame ? most_in_frame : SIZE_MAX);
}

void LiveWorld::update(load::Deadline deadline) const {
  // A progress callback may unload the world.
  const auto held = std::pair(world, viewer);
  held.first->update(deadline);
  held.second->keep_streaming();
}

void LiveWorld::keep_up() const {
  if (scene &&
      (world->streaming->busy() || !world->streaming->places.settled() || viewer->preloading())) {
    update(Clock::now() + std::chrono::milliseconds(1));
  }
}

Result<> LiveWorld::finish_loading() const {
  while (true) {
    const std::shared_ptr<load::Streaming> streaming = DIORAMA_TRY(running())->streaming;
    const Result<> outcome = streaming->finish();
    DIORAMA_TRY(running());
    update(load::no_deadline);
    if (!outcome || !world || (!streaming->busy() && !viewer->preloading())) {
      return outcome;
    }
  }
}

Result<> LiveWorld::step() {
  keep_up();
  DIORAMA_TRY(DIORAMA_TRY(running())->step());
  if (core->heard == this) {
    core->sound.step(listener);
  } else if (world && !scene && core->heard != nullptr) {
    core->sound.overhear(listener);
  }
  return {};
}

void LiveWorld::end_advance(bool as_frame) {
  if (world) {
    if (world->streaming->streamer.options.stress) {
      world->streaming->streamer.drop_all();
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
