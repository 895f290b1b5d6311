#pragma once

#include <diorama/world.h>

#include "world/records.h"
#include "world/things/spatial_index.h"
#include "world/things/thing_state.h"

namespace diorama::world {

/// The things of one world: their records, states and extents, and which hang from which. It knows
/// nothing of their bodies. Callers have checked that indices are in range.
class Things {
 public:
  /// `world` marks the ids.
  Things(const load::Scene& of, const Records& records, std::vector<Event>& told,
         Problems& problems, uint32_t world);

  [[nodiscard]] size_t size() const { return states_.size(); }
  /// How many of them came with the scene, and were not spawned.
  [[nodiscard]] size_t loaded() const { return scene.solids.size(); }
  [[nodiscard]] const Thing& record(Index thing) const { return records_->things[thing]; }
  /// For a thing whose body has one.
  [[nodiscard]] const Rig& rig(Index thing) const { return records_->rigs[record(thing).body.rig]; }
  [[nodiscard]] ThingId id(Index thing) const {
    return {static_cast<uint32_t>(thing), world_, tenants_[thing].generation};
  }
  const ThingState& operator[](Index thing) const { return states_[thing]; }
  ThingState& operator[](Index thing) { return states_[thing]; }

  // Coming and going

  [[nodiscard]] bool is_in(Index thing) const { return live_[thing].in; }
  void let_in(Index thing) { live_[thing].in = true; }
  /// Takes on the things that have been put into the records from `first` on. The handles of those
  /// that had their places before are refused, unless the same come `again`.
  void take_new(Index first, std::vector<load::Solid> solids, bool again);
  /// Forgets a spawned thing, whose record has been blanked. Its place waits for a later one.
  void vacate(Index thing);
  [[nodiscard]] bool is_vacant(Index thing) const {
    return std::cmp_greater_equal(thing, loaded()) && record(thing).id.empty();
  }
  void keep_loaded_only();

  // Size and place

  /// At its present scale.
  [[nodiscard]] const load::Solid& solid(Index thing) const {
    return live_[thing].scaled ? *live_[thing].scaled : own_solid(thing);
  }
  /// At its record's scale.
  [[nodiscard]] const load::Solid& own_solid(Index thing) const {
    return live_[thing].own ? *live_[thing].own : scene.solids[thing];
  }
  /// Replaces the scene's, in this world alone.
  void set_solid(Index thing, std::shared_ptr<const load::Solid> solid) {
    live_[thing].own = std::move(solid);
  }
  /// Brings its solid to the scale that its state has.
  void rescale(Index thing);
  [[nodiscard]] const Bounds& extent(Index thing) const { return solid(thing).extent; }
  [[nodiscard]] Bounds box(Index thing) const;
  [[nodiscard]] Pose middle(Index thing) const;
  /// Its pieces go along. With `in_step`, pictures glide there.
  void set_pose(Index thing, const Pose& pose, bool in_step);
  /// After its state was replaced: pictures do not glide from where it was.
  void has_jumped(Index thing);
  [[nodiscard]] bool has_just_moved(Index thing) const {
    return steps != 0 && live_[thing].moved_at == steps;
  }
  /// `share` of the way through the last step.
  [[nodiscard]] Pose pose_between(Index thing, float share) const;
  /// The record's, while the thing is about where the record put it.
  [[nodiscard]] std::optional<Stand> stand(Index thing) const;
  /// Those that are seen as objects of their own, the nearest first.
  std::vector<Index> near(vec3 point, float radius);
  /// The smallest fixed thing whose box is within `slack` of a point of the place, if any.
  Index fixed_at(vec3 point, float slack);

  // Parents and pieces

  [[nodiscard]] const std::vector<Index>& children(Index thing) const {
    return live_[thing].children;
  }
  /// The thing, and then all that hangs from it.
  [[nodiscard]] std::vector<Index> family(Index thing) const;
  [[nodiscard]] auto pieces(Index thing) const {
    const Thing& made = record(thing);
    const auto count = static_cast<Index>(made.first_piece != no_index ? made.parts.size() : 0);
    return std::views::iota(made.first_piece, made.first_piece + count);
  }
  /// The thing that a piece is still attached to. Anything else is its own.
  [[nodiscard]] Index owner(Index thing) const {
    return record(thing).whole != no_index && !states_[thing].separate ? record(thing).whole
                                                                       : thing;
  }
  [[nodiscard]] bool is_broken(Index thing) const;
  /// Works out the flags below from its own and its parent's.
  void inherit(Index thing);
  void inherit_all();
  [[nodiscard]] bool is_removed(Index thing) const { return !live_[thing].present; }
  [[nodiscard]] bool is_shown(Index thing) const { return live_[thing].shown; }
  [[nodiscard]] bool is_enabled(Index thing) const { return live_[thing].enabled; }
  [[nodiscard]] bool is_active(Index thing) const { return is_shown(thing) && is_enabled(thing); }

  // What commands refuse, and what they tell

  [[nodiscard]] Result<> check_loose(Index thing) const;
  [[nodiscard]] Result<> check_present(Index thing) const;
  [[nodiscard]] Result<> check_movable(Index thing) const;
  void tell_moved(Index thing);
  /// Adds to the world's problems.
  void warn(Index thing, const std::string& message) const;

  const load::Scene& scene;
  std::vector<Event>& events;
  uint64_t steps = 0;
  SpatialIndex index;

 private:
  /// What is made from the state, or only smooths the picture.
  struct Live {
    bool in = false;
    bool present = true;
    bool shown = true;
    bool enabled = true;
    Pose before;
    uint64_t moved_at = 0;
    std::vector<Index> children;
    std::shared_ptr<const load::Solid> own;  ///< Unless it has the scene's.
    std::unique_ptr<load::Solid> scaled;     ///< Unless its scale is 1.
  };
  /// The last thing that was spawned into a place in the list.
  struct Tenant {
    uint32_t generation = 0;
    uint32_t fingerprint = 0;  ///< Of its id and where it was put.
  };

  void add_states();
  void start_state(Index thing);

  const Records& records_;
  Problems& problems_;
  uint32_t world_;
  std::vector<Tenant> tenants_;  ///< For every place that a thing can have.
  std::vector<ThingState> states_;
  std::vector<Live> live_;
};

}  // namespace diorama::world
