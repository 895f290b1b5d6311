#pragma once

#include "world/things/bodies.h"

namespace diorama::world {

/// Keeps the place's collision in the space. Where that comes by piece, it keeps a band of ground
/// round all that moves, and holds whatever gets ahead of it.
class GroundKeeper {
 public:
  /// The pieces' bodies follow the things'.
  GroundKeeper(load::Ground& ground, Bodies& bodies);

  /// Before each step. Returns whether the ground under the walker is in.
  Result<bool> keep(vec3 walker, vec3 walker_velocity);
  /// The same for another character. The next `keep` gives any error.
  bool keep_for(vec3 walker, vec3 walker_velocity);
  /// Brings in, on the spot, the ground within `reach` of a point.
  Result<> need(vec3 point, float reach);
  /// A ray, with the ground that it could hit brought in on the spot.
  Result<std::optional<physics::RayHit>> cast(vec3 from, vec3 direction, float length,
                                              const physics::BodyTest& counts);
  /// The same, against what stops the player, but for one thing.
  Result<std::optional<physics::RayHit>> cast_solid(vec3 from, vec3 direction, float length,
                                                    Index ignore = no_index);

  /// After a saved state has changed which things are held.
  void find_held();

  load::Footing
      footing;  ///< The scene's, with the spawn lifted onto the things that are the ground.
  /// Vehicles farther than `near_within` from every eye get only a narrow band. With none, all
  /// count as near.
  std::vector<vec3> eyes;
  float near_within = 60;

 private:
  Result<> need_piece(uint32_t piece);
  void add_body(uint32_t piece);
  /// Asks for the band round a moving box, and returns whether what it touches next is in.
  bool keep_under(const Bounds& box, vec3 velocity, float band);
  float band_for(Index thing) const;
  void keep_within(vec3 walker, Range radii);
  /// Of the pieces that nothing has wanted for more than this many steps.
  void let_go(uint64_t linger);
  void lift_spawn();

  const load::Scene& scene_;
  load::Ground& ground_;
  physics::Space& space_;
  Bodies& bodies_;
  Things& things_;
  std::vector<uint64_t> wanted_at_;  ///< The last round in which each piece was wanted.
  uint64_t round_ = 0;
  std::vector<Index> moving_;
  std::vector<Index> held_;
  Result<> outcome_;
};

}  // namespace diorama::world
