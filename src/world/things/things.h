#pragma once

#include <diorama/events.h>
#include <diorama/world.h>

#include <ranges>

#include "load/content.h"
#include "physics/ragdoll.h"
#include "physics/vehicles/ride.h"
#include "world/things/motion_tracker.h"
#include "world/things/spatial_index.h"

namespace diorama::world {

/// The most that `ride_speed` may be, m/s.
inline constexpr float fastest_ride = 200;

/// What a thing's model is playing.
struct Playing {
  Index clip = no_index;        ///< An animation of its model,
  Index state = no_index;       ///< or a state of its graph.
  uint64_t start = 0;           ///< The step.
  Index last_state = no_index;  ///< It fades out over `blend` seconds.
  uint64_t last_start = 0;
  float blend = 0;
};

/// What changes about a thing. A saved state holds all of it.
struct ThingState {
  Pose pose;      ///< Of its own frame.
  vec3 scale{1};  ///< Along that frame's axes, on top of its record's.
  // Its own. Its parents' count too.
  bool present = true;
  bool visible = true;
  bool enabled = true;
  /// Whether it is an object of its own: a thing while some of it holds together, a piece once off.
  bool separate = true;
  /// Set while it waits for ground, with no body: how it was moving.
  std::optional<physics::Motion> held;
  uint8_t generation = 0;
  std::vector<float> joints;
  std::vector<float> told;     ///< Each joint's value as events last gave it.
  std::vector<float> targets;  ///< Where `use` is taking the joints; empty when they are still.
  Drive drive;
  bool balanced = true;
  bool opening = false;  ///< A door, and the share of its way that it has gone.
  float opened = 0;
  MotionTracker tracker;
  uint64_t tracked_at = 0;  ///< The step at which the tracker last saw it.
  Index last_sound = no_index;
  Playing playing;
};

struct Knock {
  Index thing;
  float strength;
};

/// The things of one world, and their bodies. A thing's body has its index for an id.
/// Callers have checked that indices are in range and numbers finite.
class Things {
 public:
  Things(load::Content& content, physics::Space& space, std::vector<Event>& events, uint32_t world);

  [[nodiscard]] size_t size() const { return states_.size(); }
  [[nodiscard]] const Thing& record(Index thing) const { return records_[thing]; }
  [[nodiscard]] ThingId id(Index thing) const {
    return {static_cast<uint32_t>(thing), world_, tenants_[thing].generation};
  }
  const ThingState& operator[](Index thing) const { return states_[thing]; }
  ThingState& operator[](Index thing) { return states_[thing]; }

  // things.cpp

  /// Gives the things that have come their bodies, until the deadline.
  void admit(load::Deadline deadline);
  [[nodiscard]] bool is_in(Index thing) const { return live_[thing].in; }
  /// Takes on the things that have been put into the description from `first` on, whose solids are
  /// there. The handles of those that had their places before are refused, unless the same come
  /// `again`.
  void take_new(Index first, size_t count, bool again);
  /// Forgets a spawned thing, whose record has been blanked. Its place waits for a later one.
  void vacate(Index thing);
  [[nodiscard]] bool is_vacant(Index thing) const {
    return std::cmp_greater_equal(thing, loaded_) && record(thing).id.empty();
  }
  /// How many of them came with the load, and were not spawned.
  [[nodiscard]] size_t loaded() const { return loaded_; }
  void keep_first(size_t count);
  /// At its present scale.
  [[nodiscard]] const load::Solid& solid(Index thing) const {
    return live_[thing].scaled ? *live_[thing].scaled : content_.solids[thing];
  }
  [[nodiscard]] const Bounds& extent(Index thing) const { return solid(thing).extent; }
  [[nodiscard]] Bounds box(Index thing) const;
  [[nodiscard]] bool stops_player(physics::BodyId body) const {
    return body >= size() || records_[body].body.response;
  }
  /// Counts the bodies that stop the player, apart from one thing's.
  [[nodiscard]] physics::BodyTest solid_but(Index thing) const {
    return [this, thing](physics::BodyId body) {
      return std::cmp_not_equal(body, thing) && stops_player(body);
    };
  }
  /// The thing that a piece is still attached to. Anything else is its own.
  [[nodiscard]] Index owner(Index thing) const {
    return record(thing).whole != no_index && !states_[thing].separate ? record(thing).whole
                                                                       : thing;
  }
  [[nodiscard]] physics::Motion motion(Index thing) const;
  /// `share` of the way through the last step.
  [[nodiscard]] Pose pose_between(Index thing, float share) const;
  [[nodiscard]] bool has_just_moved(Index thing) const {
    return steps != 0 && live_[thing].moved_at == steps;
  }
  /// The record's, while the thing is about where the record put it.
  [[nodiscard]] std::optional<Stand> stand(Index thing) const;
  [[nodiscard]] ThingStatus status(Index thing) const;
  std::vector<Index> near(vec3 point, float radius);

  Result<> push(Index thing, vec3 impulse, std::optional<vec3> at = std::nullopt);
  Result<> set_velocity(Index thing, vec3 velocity, vec3 spin);
  /// What `reset` puts back: the whole that a piece or a bone belongs to, and all that hangs from
  /// it.
  [[nodiscard]] std::vector<Index> reset_with(Index thing) const;
  void reset(Index thing);
  /// Takes a thing's body out until `free`, which gives it back as it was moving.
  void hold(Index thing);
  void free(Index thing);

  /// One fixed step of the whole space. Returns the knocks in it.
  Result<std::span<const Knock>> step();
  /// Adds to the world's problems.
  void warn(Index thing, const std::string& message) const;
  /// Makes a thing's body anew from its state, after that was replaced.
  void rebuild(Index thing, const physics::Motion& motion, bool awake);

  /// Joins the bones of each ragdoll, but for those that have no body now.
  void link_ragdolls();
  [[nodiscard]] physics::Ragdoll* ragdoll(Index thing) const { return live_[thing].ragdoll.get(); }

  // family.cpp
  /// An error for a thing that has been removed.
  Result<> check_present(Index thing) const;
  [[nodiscard]] bool is_removed(Index thing) const { return !live_[thing].present; }
  [[nodiscard]] bool is_shown(Index thing) const { return live_[thing].shown; }
  [[nodiscard]] bool is_enabled(Index thing) const { return live_[thing].enabled; }
  [[nodiscard]] bool is_active(Index thing) const { return is_shown(thing) && is_enabled(thing); }
  void set_flag(Index thing, bool ThingState::* flag, bool value);
  /// After the flags of many states were set.
  void inherit_all();
  /// Makes its body anew where it is, and wakes what touches it.
  void reshape(Index thing);
  /// Puts a thing that no force moves somewhere else, with its children.
  void glide(Index thing, const Pose& pose);

  // moving.cpp

  /// The options have been checked, but for whether the thing can take their scale.
  Result<> move(Index thing, vec3 base, const MoveOptions& options);
  [[nodiscard]] Result<> check_scale(Index thing, vec3 scale) const;

  // sliding.cpp
  Result<> slide(Index thing, vec3 way);

  // joints.cpp

  /// Returns the value within the joint's limits.
  float set_joint(Index thing, Index joint, float value);
  /// Starts the joints that have limits towards their other end. False if there are none.
  bool toggle_joints(Index thing);
  /// Takes up the joints that were on their way when a state was saved.
  void resume_joints();

  // pieces.cpp

  /// `parts` empty is all of them. Returns the pieces that came off.
  std::vector<Index> break_apart(Index thing, vec3 kick, std::span<const Index> parts);
  [[nodiscard]] bool is_broken(Index thing) const;

  // late_bodies.cpp
  /// Whether workers can make its shape from its record, and it may not have one yet.
  [[nodiscard]] bool is_late(Index thing) const {
    return std::cmp_less(thing, loaded_) && content_.has_late_body(record(thing)) &&
           !live_[thing].scaled;
  }
  void make_solid_near(vec3 point, float reach);
  /// Gives its body to the first thing that a ray could hit and that has none. False if none is.
  bool make_first_solid(vec3 from, vec3 direction, float length);
  /// Before each step: makes solid what the walker and the moving things could touch in it.
  void clear_ways(const Bounds& walker, vec3 walker_velocity);

  // driving.cpp

  [[nodiscard]] physics::Ride* ride(Index thing) const { return live_[thing].ride.get(); }

  uint64_t steps = 0;
  float ride_speed = 10;
  std::vector<Index>
      picked_otherwise;  ///< Things that rays meet as another shape than their body's.

 private:
  /// What is made from the state, or only smooths the picture.
  struct Live {
    bool in = false;
    bool present = true;
    bool shown = true;
    bool enabled = true;
    bool reached = true;  ///< False until something comes near it, in a streaming world.
    Sphere cleared;       ///< All in here has been reached.
    Pose before;
    uint64_t moved_at = 0;
    std::unique_ptr<physics::Ride> ride;
    std::unique_ptr<physics::Ragdoll> ragdoll;
    std::vector<Index> children;
    std::unique_ptr<load::Solid> scaled;  ///< Unless its scale is 1.
  };

  /// The last thing that was spawned into a place in the list.
  struct Tenant {
    uint32_t generation = 0;
    uint32_t fingerprint = 0;  ///< Of its id and where it was put.
  };

  Result<> check_movable(Index thing) const;
  void place(Index thing, const Pose& pose, bool awake);
  void set_pose(Index thing, const Pose& pose);
  void make_body(Index thing, const physics::Motion& motion, bool awake);
  void drop_body(Index thing);
  [[nodiscard]] Pose middle(Index thing) const;
  void follow(const physics::MovedBody& moved);
  void tell_moved(Index thing);

  void tell_joints(Index thing, float least_share);
  void step_joints();

  /// The body of what is left of a broken thing.
  void describe_remains(Index thing, physics::BodyOptions& options) const;
  [[nodiscard]] auto pieces(Index thing) const {
    const Thing& made = record(thing);
    const auto count = static_cast<Index>(made.first_piece != no_index ? made.parts.size() : 0);
    return std::views::iota(made.first_piece, made.first_piece + count);
  }
  void release(Index thing);
  void mend(Index thing);

  void add_states();
  void start_state(Index thing);
  /// Brings its solid to the scale that its state has.
  void rescale(Index thing);
  void scale_children(Index thing, float factor);
  void reset_alone(Index thing);
  [[nodiscard]] bool starts_awake(Index thing) const;
  /// The thing, and then all that hangs from it.
  [[nodiscard]] std::vector<Index> family(Index thing) const;
  void inherit(Index thing);
  /// Children that forces move go along only with `all`.
  void carry_children(Index thing, const Pose& before, bool all);
  void shift(Index thing, const Pose& pose);
  void make_solid(Index first);
  void clear_way(Sphere& cleared, const Bounds& mover, vec3 velocity);
  void wake_neighbours(Index thing);
  void control_rides();
  void show_ride(Index thing);

  load::Content& content_;
  const std::vector<Thing>& records_;
  physics::Space& space_;
  std::vector<Event>& events_;
  uint32_t world_;
  size_t loaded_;
  std::vector<Tenant> tenants_;  ///< For every place that a thing can have.
  std::vector<ThingState> states_;
  std::vector<Live> live_;
  SpatialIndex index_;
  std::vector<Index> vehicles_;
  std::vector<Index> ragdolls_;
  std::vector<Index> carried_;
  std::vector<Index> opening_;
  std::vector<Knock> knocks_;
  size_t unreached_ = 0;
  Sphere cleared_for_walker_;
};

}  // namespace diorama::world
