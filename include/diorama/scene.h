#pragma once

#include <diorama/world.h>

namespace diorama {

namespace engine {
struct LiveScene;
}

/// A loaded world that is not playing: its description, models, splats and collision shapes. It
/// never changes, and any number of worlds are made from it and share it. Get one from
/// `Engine::load_scene` or `World::scene`. Copies are cheap, any thread may use one, and it keeps
/// its engine alive.
class Scene {
 public:
  /// Makes a new world, as it is at the start, with the options of the scene's load.
  ///
  /// Different worlds that were made by this call can be stepped and drawn on different threads at
  /// once. Pictures that a GPU draws take turns. Such a world needs no
  /// `Engine::update_loads`, and is not selected for drawing or sound unless you select it.
  [[nodiscard]] Result<World> world() const;
  /// Returns what was read from the files.
  [[nodiscard]] const Description& description() const;
  /// Returns the warnings and repairs of the load, and the errors of files that failed later.
  [[nodiscard]] std::vector<Problem> problems() const;

 private:
  friend class World;
  explicit Scene(std::shared_ptr<const engine::LiveScene> live) : live_(std::move(live)) {}

  std::shared_ptr<const engine::LiveScene> live_;
};

}  // namespace diorama
