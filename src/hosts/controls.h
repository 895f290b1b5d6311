#pragma once

#include <diorama/world.h>

#include "window/devices.h"
#include "window/hud.h"

namespace diorama::engine {

/// Plays a world as a person asks, through the same calls that game code has.
class Controls {
 public:
  /// An error is something to tell the player; the game goes on.
  Result<> apply(World& world, const window::Input& input, float seconds);
  /// Set for a bare file, through which the camera flies.
  [[nodiscard]] const std::optional<Camera>& camera() const { return flying_; }
  /// Fills in the keys that apply, and the prompt.
  void describe(const World& world, window::Overlay& overlay) const;

 private:
  Result<> walk(World& world, const window::Input& input, vec2 turn);
  Result<> ride(World& world, ThingId ridden, const window::Input& input, vec2 turn, float seconds);
  void fly(const World& world, const window::Input& input, vec2 turn, float seconds);

  std::optional<Camera> flying_;
  bool walking_ = false;
  vec2 swing_{0};  ///< Degrees by which the chase camera is turned from straight behind.
};

/// The names of the things round the camera, where they are in its picture.
std::vector<window::Label> labels_for(const World& world, const RenderOptions& view);

}  // namespace diorama::engine
