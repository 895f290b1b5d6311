#pragma once

#include <set>

#include "engine/core.h"

namespace diorama::engine {

/// `vector`, if it is finite and within the world's reach. `what` names it in the error.
Result<vec3> checked(Vec3 vector, std::string_view what);
/// The same for a point at which something is to be put.
Result<vec3> checked_place(Vec3 point, std::string_view what);
Result<float> checked(float number, std::string_view what, float least = -world_reach,
                      float most = world_reach);

/// What a `World` holds: the running world, and its place in its engine.
struct LiveWorld {
  LiveWorld(std::shared_ptr<Core> engine, std::shared_ptr<world::World> built,
            std::shared_ptr<void> of_load);
  ~LiveWorld();
  LiveWorld(const LiveWorld&) = delete;
  LiveWorld& operator=(const LiveWorld&) = delete;

  /// An error once the world has been unloaded.
  [[nodiscard]] Result<world::World*> running() const;
  /// An error for a thing of another world too. After it has passed, `world` is not null.
  [[nodiscard]] Result<Index> index_of(ThingId thing) const;
  static LiveWorld& of(const World& world) { return *world.live_; }
  /// How many steps to take for this time. A frame takes five at most.
  Result<size_t> steps_in(Seconds time, bool as_frame) const;
  Result<> step() const;
  Result<> finish_loading() const;
  void end_advance(bool as_frame);
  Result<> advance(Seconds time, bool as_frame);
  void unload();
  /// The same with no event, and so with no need of memory.
  void leave();

  World* owner = nullptr;
  std::shared_ptr<Core> core;
  std::shared_ptr<void> callbacks;  ///< The program's, from the options of its load.
  std::shared_ptr<const Description> description;
  std::shared_ptr<world::World> world;
  std::set<std::string> safe_outputs;  ///< Files that none of its unread files names.
  std::vector<Event> events;
  float share = 1;  ///< How far through the last step pictures are.
};

}  // namespace diorama::engine
