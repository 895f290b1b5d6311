#pragma once

#include "scene/frame.h"
#include "view/clips.h"
#include "world/characters/character.h"
#include "world/characters/posing.h"

namespace diorama::view {

/// A model as the body of a character. It stands on the origin and faces +z, with a height of 1.
class Figure {
 public:
  Figure(std::shared_ptr<const assets::Model> model, const CharacterClips& named);

  /// Sets an object's model, nodes and weights. `walked` is in heights, and `held` is the box of
  /// what the hands hold.
  void pose(const world::Gait& gait, float walked, float seconds, const Bounds& held,
            scene::ModelObject& object) const;

  [[nodiscard]] const Clips& clips() const { return clips_; }
  /// Null unless it is a humanoid.
  [[nodiscard]] const world::Rider* rider() const { return rider_ ? &*rider_ : nullptr; }

 private:
  using Transforms = std::vector<assets::Transform>;

  [[nodiscard]] Transforms played(const Clip& clip, float seconds) const;
  [[nodiscard]] world::Posing posing_of(const Transforms& transforms) const;
  /// The transforms after `bend` has posed them, if the model is a humanoid.
  [[nodiscard]] Transforms bent(
      Transforms transforms,
      const std::function<void(world::Posing&, const world::Humanoid&)>& bend) const;
  [[nodiscard]] Transforms striding(const Transforms& idle, float walked, bool runs) const;
  [[nodiscard]] Transforms in_air(const Transforms& idle, float seconds) const;
  void shift(Transforms& transforms, vec3 way) const;

  std::shared_ptr<const assets::Model> model_;
  std::optional<world::Rider> rider_;
  mat4 to_unit_{1};
  Clips clips_;
  bool idle_has_arms_ = false;
};

}  // namespace diorama::view
