#pragma once

#include <diorama/description.h>

#include "world/characters/humanoid.h"

namespace diorama::world {

/// Where a rider meets a thing, in the thing's frame. Left comes first.
struct Saddle {
  Pose seat;
  std::array<std::optional<Pose>, 2> grips;
  std::array<std::optional<Pose>, 2> rests;
};

/// Null if the thing names no such spot.
const RiderSpot* find_spot(const Thing& thing, std::string_view name);
/// A spot's frame in its thing's, with the joints at these values.
Pose spot_now(const Thing& thing, const RiderSpot& spot, std::span<const float> joints);
/// For a thing that has a seat.
Saddle saddle_of(const Thing& thing, std::span<const float> joints);

/// A character that can be seated on anything that has a seat.
class Rider {
 public:
  static Result<Rider> make(std::shared_ptr<const assets::Model> model);

  /// Each node's matrix in the thing's frame: hips on the seat, hands on the grips and feet on the
  /// rests, over the character's own idle animation at `seconds`. Limbs too short to reach stretch.
  /// With no `height`, it is a person's size.
  [[nodiscard]] std::vector<mat4> seated(const Saddle& saddle, float seconds,
                                         std::optional<float> height = {}) const;

  [[nodiscard]] const std::shared_ptr<const assets::Model>& model() const { return model_; }
  [[nodiscard]] const Humanoid& body() const { return body_; }

 private:
  Rider(std::shared_ptr<const assets::Model> model, Humanoid body);

  std::shared_ptr<const assets::Model> model_;
  Humanoid body_;
  float scale_ = 1;
  const assets::Animation* idle_ = nullptr;
};

}  // namespace diorama::world
