#pragma once

#include "physics/ragdoll.h"
#include "physics/vehicles/ride.h"
#include "world/things/late_bodies.h"

namespace diorama::world {

/// Keeps the things' bodies in the space in step with their states. A thing's body has its index
/// for an id.
class Bodies {
 public:
  Bodies(load::Streaming& streaming, physics::Space& in, Things& of);

  /// Gives the things that have come their bodies, until the deadline.
  void admit(load::Deadline deadline);
  /// Makes its body anew from its state, if the state calls for one.
  void make(Index thing, const physics::Motion& motion, bool awake);
  void drop(Index thing);
  /// Makes its body anew where it is, and wakes what touches it.
  void reshape(Index thing);
  /// Puts a thing somewhere at rest, with no knock.
  void place(Index thing, const Pose& pose, bool awake);
  /// Puts a thing that no force moves somewhere else, with its children.
  void glide(Index thing, const Pose& pose);
  /// After a thing has moved from `before`. Children that forces move go along only with `all`.
  void carry_children(Index thing, const Pose& before, bool all);
  /// Hides, disables or removes a thing and all that hangs from it, or undoes that.
  void set_flag(Index thing, bool ThingState::* flag, bool value);
  void wake_neighbours(Index thing);
  /// Takes a thing's body out until `free`, which gives it back as it was moving.
  void hold(Index thing);
  void free(Index thing);
  /// Ends a hold, and gives no body back.
  void release(Index thing);
  /// Joins the bones of each ragdoll, but for those that have no body now.
  void link_ragdolls();

  [[nodiscard]] bool starts_awake(Index thing) const;
  [[nodiscard]] physics::Motion motion(Index thing) const;
  [[nodiscard]] ThingStatus status(Index thing) const;
  [[nodiscard]] physics::Ride* ride(Index thing) const { return links_[thing].ride.get(); }
  [[nodiscard]] physics::Ragdoll* ragdoll(Index thing) const { return links_[thing].ragdoll.get(); }
  [[nodiscard]] bool stops_player(physics::BodyId body) const {
    return body >= things.size() || things.record(static_cast<Index>(body)).body.response;
  }
  /// Counts the bodies that stop the player, apart from one thing's.
  [[nodiscard]] physics::BodyTest solid_but(Index thing) const {
    return [this, thing](physics::BodyId body) {
      return std::cmp_not_equal(body, thing) && stops_player(body);
    };
  }

  physics::Space& space;
  Things& things;
  LateBodies late;

 private:
  struct Links {
    std::unique_ptr<physics::Ride> ride;
    std::unique_ptr<physics::Ragdoll> ragdoll;
  };

  /// The body of what is left of a broken thing.
  void describe_remains(Index thing, physics::BodyOptions& options) const;
  void shift(Index thing, const Pose& pose);

  std::vector<Index>& arrivals_;
  std::vector<Links> links_;
  std::set<Index> unlinked_;  ///< The first bones of the ragdolls whose bodies have changed.
  std::vector<Index> carried_;
};

}  // namespace diorama::world
