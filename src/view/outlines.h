#pragma once

#include "scene/frame.h"
#include "world/things/bodies.h"

namespace diorama::view {

using ModelRef = std::shared_ptr<const assets::Model>;

/// Lines or triangles of one colour that a tool draws into the world.
struct Mark {
  std::vector<vec3> corners;
  vec3 colour{1};
  bool are_triangles = false;  ///< Otherwise each two corners are a line.
};

/// The ends of the edges of a cube of one metre that stands on the origin.
std::vector<vec3> box_edges();
void add_mark(const Mark& mark, scene::Frame& frame);

/// Drawings of what has no model: things' boxes, what is solid, the navmesh and bare rigs.
class Outlines {
 public:
  void add_boxes(const world::Things& things, float share, scene::Frame& frame);
  void add_collision(const load::Streaming& streaming, const world::Things& things, float share,
                     vec3 eye, scene::Frame& frame);

  void add_navmesh(std::vector<vec3> edges, scene::Frame& frame);
  /// Draws a body that has a rig and no model: its shapes, and marks for its helpers.
  void add_rig(const world::Things& things, Index thing, const mat4& matrix, bool helpers,
               scene::Frame& frame);

 private:
  struct Traced {
    physics::Shape shape;  ///< Keeps the key's address from being reused.
    ModelRef model;
  };
  struct RigModels {
    physics::Shape shape;
    ModelRef shapes;
    ModelRef helpers;
  };

  std::array<ModelRef, 2> boxes_;  ///< For fixed things, and for loose ones.
  std::map<const void*, Traced> traced_;
  ModelRef grid_;
  std::vector<vec3> navmesh_edges_;
  ModelRef navmesh_;
  std::map<Index, RigModels> rigs_;
};

}  // namespace diorama::view
