#pragma once

#include <set>

#include "engine/core.h"
#include "view/viewer.h"

namespace diorama::engine {

inline constexpr float longest_advance = 86'400;  ///< Seconds.

/// `vector`, if it is finite and within the world's reach. `what` names it in the error.
Result<vec3> checked(Vec3 vector, std::string_view what);
/// The same for a point at which something is to be put.
Result<vec3> checked_place(Vec3 point, std::string_view what);
Result<float> checked(float number, std::string_view what, float least = -world_reach,
                      float most = world_reach);

/// What a `Scene` holds.
struct LiveScene {
  ~LiveScene() { core->cache.workers.discard(std::move(scene)); }

  std::shared_ptr<Core> core;
  std::shared_ptr<const load::Scene> scene;
  std::shared_ptr<void> lease;  ///< Its files can be read until the last copy of this has gone.
  std::vector<LoadProgress> timings;
};

/// What a `World` holds: the running world, its views, and its place in its engine.
struct LiveWorld {
  LiveWorld(std::shared_ptr<Core> engine, std::shared_ptr<world::World> built,
            std::shared_ptr<void> of_scene);
  ~LiveWorld();
  LiveWorld(const LiveWorld&) = delete;
  LiveWorld& operator=(const LiveWorld&) = delete;

  static LiveWorld& of(const World& world) { return *world.live_; }
  /// An error once the world has been unloaded.
  [[nodiscard]] Result<world::World*> running() const;
  /// An error for a thing of another world too. After it has passed, `world` is not null.
  [[nodiscard]] Result<Index> index_of(ThingId thing) const;
  /// Carries out a public call: `work(world)`, guarded.
  template <class Work, class Returned = std::invoke_result_t<Work, world::World&>>
  Returned call(const Work& work) const {
    return guarded([&]() -> Returned { return work(*DIORAMA_TRY(running())); });
  }
  /// The same for a call about a thing: `work(world, index)`.
  template <class Work, class Returned = std::invoke_result_t<Work, world::World&, Index>>
  Returned on(ThingId thing, const Work& work) const {
    return call([&](world::World& running) -> Returned {
      return work(running, DIORAMA_TRY(index_of(thing)));
    });
  }

  [[nodiscard]] Result<world::Character*> character_of(Who who) const;
  /// The same for a call about a character: `work(world, character)`.
  template <class Work,
            class Returned = std::invoke_result_t<Work, world::World&, world::Character&>>
  Returned of_any(Who who, const Work& work) const {
    return call([&](world::World& running) -> Returned {
      return work(running, *DIORAMA_TRY(character_of(who)));
    });
  }
  /// The same for something that the character does, which one that is removed cannot.
  template <class Work,
            class Returned = std::invoke_result_t<Work, world::World&, world::Character&>>
  Returned as(Who who, const Work& work) const {
    return of_any(who, [&](world::World& running, world::Character& one) -> Returned {
      DIORAMA_TRY(one.is_player() ? Result<>() : running.things.check_present(one.thing));
      return work(running, one);
    });
  }

  /// From now on `Core::update_loads` updates it, and it is selected if no other world is.
  void join_engine(std::shared_ptr<void> of_load);
  /// Takes in what has loaded, until the deadline.
  void update(load::Deadline deadline) const;
  /// The same, briefly, for a world that its engine does not update.
  void keep_up() const;
  Result<> finish_loading() const;
  /// How many steps to take for this time. A frame takes five at most.
  Result<size_t> steps_in(Seconds time, bool as_frame) const;
  Result<> step();
  void end_advance(bool as_frame);
  Result<> advance(Seconds time, bool as_frame);
  void unload();
  /// The same with no event, and so with no need of memory.
  void leave();

  World* owner = nullptr;
  std::shared_ptr<Core> core;
  std::shared_ptr<void> callbacks;  ///< The program's, from the options of its load.
  std::shared_ptr<void> lease;
  std::shared_ptr<const LiveScene> scene;  ///< If it was made from one.
  std::weak_ptr<const LiveScene>
      given_scene;  ///< What `World::scene` has made of it, if it was not.
  std::shared_ptr<world::Records> records;
  std::shared_ptr<world::World> world;
  std::shared_ptr<view::Viewer> viewer;
  view::Listener listener;
  render::cpu::ShadowMaps shadows;
  std::set<std::string> safe_outputs;  ///< Files that none of its unread files names.
  std::vector<Event> events;
  float share = 1;  ///< How far through the last step pictures are.
};

}  // namespace diorama::engine
