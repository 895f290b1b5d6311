#pragma once

#include "physics/space.h"

namespace diorama::physics {

/// The size of a walker in metres, and what it can climb.
struct Build {
  float radius = 0.3F;
  float height = 1.7F;
  float step_height = 0.4F;
  float steepest_slope = 45;  ///< Degrees.

  friend auto operator<=>(const Build&, const Build&) = default;
};

/// What a walker has run into.
struct Bump {
  BodyId body = 0;
  vec3 point{0};
};

/// What one step of a walker came to.
struct Stride {
  vec3 velocity{0};  ///< That at which it really moved.
  std::optional<Bump> bump;
};

/// A person on foot: climbs steps and slopes, jumps, and pushes what is in the way.
class Walker {
 public:
  /// `own` is the body that stands in for it, which it takes along whenever the space has that.
  Walker(Space& space, BodyId own, vec3 feet, const Build& build, const Movement& movement);
  ~Walker();
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  /// One fixed step at the level part of `velocity`, on top of the velocity at which it is
  /// `carried`. `number` counts the steps.
  Stride step(vec3 velocity, vec3 carried, bool jump, uint64_t number);
  /// How the ground under the feet moves, while `on_ground`.
  [[nodiscard]] Motion ground_motion();
  void teleport(vec3 feet, vec3 velocity = vec3(0));
  void rebuild(const Build& build);
  [[nodiscard]] const Build& build() const { return build_; }

  [[nodiscard]] vec3 feet() const;
  [[nodiscard]] vec3 velocity() const;
  [[nodiscard]] bool on_ground() const;
  /// What the walker stands on, while `on_ground`.
  [[nodiscard]] BodyId ground() const;

  [[nodiscard]] Bytes save() const;
  void restore(ByteView saved);

 private:
  struct Character;

  /// After it has moved.
  void bring_body();

  Space& space_;
  BodyId own_;
  Build build_;
  Movement movement_;
  std::unique_ptr<Character> character_;
};

}  // namespace diorama::physics
