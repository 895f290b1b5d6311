#pragma once

#include <diorama/rules.h>

#include "core/bytes.h"
#include "core/workers.h"
#include "physics/shape.h"

namespace diorama::physics {

/// The caller numbers the bodies, so that the simulation does not depend on the order of loading.
using BodyId = uint32_t;

/// Which bodies a query counts.
using BodyTest = std::function<bool(BodyId)>;
/// A body, and how deep something is inside it.
using Overlap = std::pair<BodyId, float>;

/// No body goes faster than this, m/s, and no point of one is spun faster.
inline constexpr float fastest = 500;
/// The most contacts between bodies that one step can have.
inline constexpr uint32_t most_contacts = 1 << 19;

struct Motion {
  Pose pose;
  vec3 velocity{0};  ///< Of the centre of mass.
  vec3 spin{0};      ///< Radians a second about the world's axes.
};

struct BodyOptions {
  Shape shape;
  Motion motion;
  float mass = 0;  ///< Kilograms; 0 for a body that never moves.
  Surface surface{0.6F, 0};
  std::string_view material;  ///< For the space's pairs.
  bool awake = false;
  bool kinematic = false;  ///< With no mass, it keeps the velocity that it is given.
  /// What it does to the walker, who without one passes through it.
  std::optional<CollisionRule::Response> response = CollisionRule::Response::slide;
  /// Must differ from that of the last body with this id, so that none of its contacts is reused.
  uint8_t generation = 0;
  /// For a piece of ground: its sides in x and z, along which other pieces carry its surface on.
  std::optional<Bounds> seams;
  /// For the body that stands in for a walker, so that things hit it. It has no mass.
  bool of_walker = false;
};

struct MovedBody {
  BodyId body = 0;
  Pose pose;
  bool awake = true;
};

/// Rigid bodies under gravity. One thread at a time may use it.
class Space {
 public:
  struct Jolt;

  /// Ids run below `bodies`. Those from `first_ground` on are scenery, which is not saved.
  /// At most `moving` of them move. `drag` is the share of speed that they lose in a second.
  Space(Workers& workers, BodyId bodies, BodyId first_ground, BodyId moving, vec3 pull,
        std::span<const MaterialPair> pairs, float drag);
  ~Space();
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;

  /// One more id, for the body of the walker that is no thing. Rays and overlaps do not meet it.
  [[nodiscard]] BodyId spare_id() const;
  /// Replaces the body that has this id, if one has.
  void add(BodyId id, const BodyOptions& options);
  void remove(BodyId id);
  /// Speeds up queries after many bodies were added.
  void optimise();

  [[nodiscard]] bool has(BodyId id) const;
  [[nodiscard]] bool is_awake(BodyId id) const;
  [[nodiscard]] Motion motion(BodyId id) const;
  [[nodiscard]] vec3 velocity_at(BodyId id, vec3 point) const;

  /// An impulse at a point, or else at the centre of mass, newton-seconds. Both give false if the
  /// body has reached a limit on its speed.
  [[nodiscard]] bool push(BodyId id, vec3 impulse, std::optional<vec3> at = std::nullopt);
  [[nodiscard]] bool set_velocity(BodyId id, vec3 velocity, vec3 spin);
  void place(BodyId id, const Pose& pose);
  void wake(BodyId id);
  /// Wakes what touches the body, which is about to be taken from under it.
  void wake_neighbours(BodyId id);
  /// Lets one body through a walker, in place of the last that was.
  void let_through(BodyId walker, std::optional<BodyId> body);
  [[nodiscard]] bool is_let_through(BodyId body) const;
  /// Calls `visit` with each body that is awake, in no fixed order.
  void for_each_awake(const std::function<void(BodyId)>& visit) const;

  /// One fixed step. Returns the bodies that were awake in it, by id; valid until the next.
  /// `number` counts the steps. One with more than `most_contacts` is an error, and moves nothing.
  Result<std::span<const MovedBody>> step(uint64_t number);

  /// `direction` has length 1.
  [[nodiscard]] std::optional<RayHit> cast(vec3 from, vec3 direction, float length,
                                           const BodyTest& counts) const;
  /// Where a sphere first touches something on its way. Drawn out upwards, it is a capsule.
  [[nodiscard]] std::optional<RayHit> sweep(vec3 from, float radius, vec3 way,
                                            const BodyTest& counts, float drawn_out = 0) const;
  /// By body.
  [[nodiscard]] std::vector<Overlap> overlaps(const Shape& shape, const Pose& pose,
                                              const BodyTest& counts) const;

  /// The walkers' bodies whose boxes reach into a box, by id. With `all`, also those that can move.
  [[nodiscard]] std::vector<BodyId> movers_in(const Bounds& box, bool all) const;

  /// Every body's motion and contacts, for `restore` in a space with the same bodies.
  [[nodiscard]] Bytes save() const;
  /// False if they do not fit, and some may then have been restored.
  [[nodiscard]] bool restore(ByteView saved);
  /// Names the layout of what the `save` functions of this module return.
  static std::string save_layout();

  [[nodiscard]] Jolt& jolt() const { return *jolt_; }

 private:
  std::unique_ptr<Jolt> jolt_;
};

}  // namespace diorama::physics
