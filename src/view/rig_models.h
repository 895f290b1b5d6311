#pragma once

#include <map>

#include "scene/frame.h"
#include "world/things/things.h"

namespace diorama::view {

/// Draws bodies that have a rig and no model: their shapes, and marks for their helpers.
class RigModels {
 public:
  void add(const world::Things& things, Index thing, const mat4& matrix, bool helpers,
           scene::Frame& frame);

 private:
  struct Made {
    physics::Shape shape;
    std::shared_ptr<const assets::Model> shapes;
    std::shared_ptr<const assets::Model> helpers;
  };

  std::map<Index, Made> made_;
};

}  // namespace diorama::view
