#pragma once

#include "nav/navmesh.h"
#include "world/things/bodies.h"

namespace diorama::world {

/// Whether a character pushes it out of the way.
inline bool is_light(const Thing& thing) {
  constexpr float lightest_obstacle = 15;  // kilograms
  return thing.body.kind == Body::Kind::dynamic && !thing.vehicle &&
         thing.body.mass < lightest_obstacle;
}

/// Keeps a navmesh for each size of body in step with what is solid in a world: the ground, doors
/// as they will stand, and the things at rest that a character could not push aside.
class Navigation {
 public:
  Navigation(const load::Store& store, const Bodies& bodies, const load::Footing& footing);

  Result<nav::Way> path(const CharacterBody& body, vec3 from, vec3 to,
                        const nav::Hindrances& hindrances = {});
  /// See `nav::Navmesh` for these three.
  Result<nav::Pathfinder> between(const CharacterBody& body, vec3 from, vec3 to);
  Result<nav::Pathfinder> round(const CharacterBody& body, vec3 point);
  Result<std::vector<vec3>> edges(const CharacterBody& body, vec3 point, float reach, bool wait);
  /// For the body that the player starts with.
  Result<Bytes> bake();
  [[nodiscard]] NavigationRules rules(const CharacterBody& body) const;
  /// Whether the navmeshes have a thing in them, as it is now.
  [[nodiscard]] bool knows(Index thing) const { return baked_pose(thing).has_value(); }

  /// If it is set, a path is an error once this returns true. Workers ask it between tiles.
  const std::function<bool()>* gives_up = nullptr;

  struct Obstacle {
    Index thing = no_index;
    physics::Shape shape;  ///< Nothing where a streaming world has yet to make it.
    Pose pose;
    Bounds box;
  };

 private:
  struct Sized {
    nav::Navmesh mesh;
    std::optional<std::vector<Obstacle>> known;
  };

  [[nodiscard]] std::optional<Pose> baked_pose(Index thing) const;
  [[nodiscard]] std::vector<Obstacle> obstacles() const;
  [[nodiscard]] std::optional<nav::TileSet> baked_for(const NavigationRules& rules) const;
  [[nodiscard]] nav::GivesUp patience() const {
    return gives_up != nullptr ? *gives_up : nav::GivesUp();
  }
  nav::Navmesh& current(const CharacterBody& body);

  const load::Scene& scene_;
  const load::Store& store_;
  const load::Footing& footing_;
  const Bodies& bodies_;
  const Things& things_;
  std::vector<Obstacle> as_baked_;  ///< As the world began.
  std::map<std::array<float, 5>, Sized> meshes_;
};

/// The ground and the obstacles as they are now, for any thread to read later.
nav::Geometry geometry_of(const load::Scene& scene, const load::Footing& footing,
                          std::vector<Navigation::Obstacle> obstacles);
/// Holds all that can be walked on.
Bounds walkable_extent(const load::Scene& scene, std::span<const Navigation::Obstacle> obstacles);

/// The height of a floor that has no end, if the world has one.
std::optional<float> endless_floor(const load::Scene& scene);

}  // namespace diorama::world
