#pragma once

#include "physics/space.h"

namespace diorama::physics {

/// A person on foot: climbs steps and slopes, jumps, and pushes what is in the way.
class Walker {
 public:
  static constexpr float radius = 0.3F;

  Walker(Space& space, vec3 feet, float height, const Movement& movement);
  ~Walker();
  Walker(const Walker&) = delete;
  Walker& operator=(const Walker&) = delete;

  /// One fixed step at the level part of `velocity`, on top of the velocity at which it is
  /// `carried`. `number` counts the steps.
  void step(vec3 velocity, vec3 carried, bool jump, uint64_t number);
  /// How the ground under the feet moves, while `on_ground`.
  [[nodiscard]] Motion ground_motion();
  void teleport(vec3 feet, vec3 velocity = vec3(0));

  [[nodiscard]] vec3 feet() const;
  [[nodiscard]] vec3 velocity() const;
  [[nodiscard]] bool on_ground() const;
  /// What the walker stands on, while `on_ground`.
  [[nodiscard]] BodyId ground() const;

  [[nodiscard]] Bytes save() const;
  void restore(ByteView saved);

 private:
  struct Character;
  Space& space_;
  Movement movement_;
  std::unique_ptr<Character> character_;
};

}  // namespace diorama::physics
