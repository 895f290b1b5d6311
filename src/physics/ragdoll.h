#pragma once

#include "physics/space.h"

namespace diorama::physics {

/// Joins bodies as the bones of a ragdoll, for as long as it lives. It must not outlive them.
class Ragdoll {
 public:
  /// There is a body for each bone. At rest, all of them have the rig's frame as their own.
  Ragdoll(Space& space, std::span<const BodyId> bodies, std::span<const RigBone> bones);
  ~Ragdoll();
  Ragdoll(const Ragdoll&) = delete;
  Ragdoll& operator=(const Ragdoll&) = delete;

  [[nodiscard]] Bytes save() const;
  void restore(ByteView saved);

 private:
  struct Joints;

  Space& space_;
  std::unique_ptr<Joints> joints_;
};

}  // namespace diorama::physics
