#pragma once

#include <vector>

#include "physics/shape.h"

namespace diorama::load {

/// What a thing is to the physics, in its own frame.
struct Solid {
  Bounds extent;
  physics::Shape shape;
  physics::Shape pick;  ///< What rays meet, if not `shape`.
  std::vector<physics::Shape>
      parts;  ///< A terrain's squares; or its pieces, each in its own frame.
};

}  // namespace diorama::load
