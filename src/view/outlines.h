#pragma once

#include "scene/frame.h"
#include "world/things/bodies.h"

namespace diorama::view {

/// Each two points are a line.
std::shared_ptr<const assets::Model> lines_model(std::span<const vec3> ends, vec3 colour);
/// Of a cube of one metre that stands on the origin.
std::vector<vec3> box_edges();

/// Wire drawings of things' boxes and of what is solid.
class Outlines {
 public:
  void add_boxes(const world::Things& things, float share, scene::Frame& frame);
  void add_collision(const load::Streaming& streaming, const world::Things& things, float share,
                     vec3 eye, scene::Frame& frame);

  void add_navmesh(std::vector<vec3> edges, scene::Frame& frame);

 private:
  using ModelRef = std::shared_ptr<const assets::Model>;
  struct Traced {
    physics::Shape shape;  ///< Keeps the key's address from being reused.
    ModelRef model;
  };

  std::array<ModelRef, 2> boxes_;  ///< For fixed things, and for loose ones.
  std::map<const void*, Traced> traced_;
  ModelRef grid_;
  std::vector<vec3> navmesh_edges_;
  ModelRef navmesh_;
};

}  // namespace diorama::view
