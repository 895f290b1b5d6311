#pragma once

#include "nav/navmesh.h"
#include "world/things/bodies.h"

namespace diorama::world {

/// Whether the player pushes it out of the way.
inline bool is_light(const Thing& thing) {
  constexpr float lightest_obstacle = 15;  // kilograms
  return thing.body.kind == Body::Kind::dynamic && !thing.vehicle &&
         thing.body.mass < lightest_obstacle;
}

/// Keeps a world's navmesh in step with what is solid in it: the ground, doors as they will stand,
/// and the things at rest that the player could not push aside.
class Navigation {
 public:
  Navigation(const load::Store& store, const Bodies& bodies, const load::Footing& footing);

  Result<nav::Way> path(vec3 from, vec3 to);
  Result<Bytes> bake();
  /// See `nav::Navmesh::edges`.
  Result<std::vector<vec3>> edges(vec3 point, float reach, bool wait);

  /// If it is set, a path is an error once this returns true. Workers ask it between tiles.
  const std::function<bool()>* gives_up = nullptr;

  struct Obstacle {
    Index thing = no_index;
    physics::Shape shape;  ///< Nothing where a streaming world has yet to make it.
    Pose pose;
    Bounds box;
  };

 private:
  [[nodiscard]] std::vector<Obstacle> obstacles() const;
  nav::Navmesh& current();

  const load::Scene& scene_;
  const load::Store& store_;
  const load::Footing& footing_;
  const Bodies& bodies_;
  const Things& things_;
  std::vector<Obstacle> known_;
  std::vector<Obstacle> as_baked_;  ///< As the world began.
  std::optional<nav::Navmesh> mesh_;
};

/// The ground and the obstacles as they are now, for any thread to read later.
nav::Geometry geometry_of(const load::Scene& scene, const load::Footing& footing,
                          std::vector<Navigation::Obstacle> obstacles);
/// Holds all that can be walked on.
Bounds walkable_extent(const load::Scene& scene, std::span<const Navigation::Obstacle> obstacles);

/// The height of a floor that has no end, if the world has one.
std::optional<float> endless_floor(const load::Scene& scene);

}  // namespace diorama::world
