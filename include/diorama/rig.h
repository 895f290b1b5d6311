#pragma once

#include <diorama/error.h>
#include <diorama/geometry.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

// A rig is what a Jolt authoring asset holds: a body of several simple shapes, with named helpers.
// These types use Diorama's frame, so the axis that the file calls z is y here. Lengths are metres.

/// One collision shape of a rig, placed in the rig's frame.
struct RigShape {
  enum class Kind : std::uint8_t {
    box,
    sphere,
    capsule,
    cylinder,
    tapered_capsule,
    tapered_cylinder,
    convex_hull
  };

  std::string id;  ///< A UUID.
  Kind kind = Kind::box;
  Vec3 position;  ///< The centre of its bounding box, or the origin of a hull's points.
  Quat rotation;
  Vec3 size;                 ///< A box's full width, height and depth.
  float radius = 0;          ///< For a tapered shape, this is the radius at the top.
  float bottom_radius = 0;   ///< Only for a tapered shape.
  float height = 0;          ///< The full height, including a capsule's caps.
  std::vector<Vec3> points;  ///< Only for a convex hull.
};

/// A named spot on a rig, such as a socket or a sensor. It points along its own y axis.
struct RigHelper {
  enum class Kind : std::uint8_t {
    socket,
    sensor,
    raycast,
    force_point,
    explosion_point,
    point,
    control,
    surface,
    penetration_point
  };

  std::string id;  ///< A UUID.
  Kind kind = Kind::socket;
  std::string key;  ///< The name that code uses, unique in its kind. Only a socket may have none.
  std::string name;
  Vec3 position;
  Quat rotation;
  std::optional<Vec3> size;  ///< The size of a box sensor.
  float radius = 1;          ///< The radius of a sphere sensor or an explosion.
  float length = 1;          ///< The length of a raycast.
  float strength = 1;        ///< The impulse of a force or an explosion, in newton-seconds.
  std::string data;          ///< A control's or a surface's whole JSON, as the file has it.
};

/// One bone of a ragdoll, and its body.
struct RigBone {
  std::string name;
  Index parent = no_index;  ///< An earlier bone of the same ragdoll.
  Vec3 joint;               ///< The point at which it is joined to its parent.
  RigShape shape;
  std::optional<float> mass;  ///< In kilograms. By default, bones share the rig's mass by volume.
  float swing = 45;           ///< The joint's swing limit, in degrees each way.
  float twist = 20;           ///< Its twist limit, likewise.
};

/// A physics body with its helpers, or a ragdoll. `World::spawn` adds one to a world.
struct Rig {
  std::string id;  ///< A UUID.
  std::vector<RigShape> shapes;
  std::vector<RigHelper> helpers;
  std::vector<RigBone> ragdoll;
};

/// Reads a Jolt authoring file of version 1 to 6. It needs no world. An optional part that cannot
/// be read is left out, and is reported in `warnings` if that is not null.
Result<Rig> read_rig(const std::string& file, std::vector<Problem>* warnings = nullptr);
/// Writes a rig atomically, in the lowest version of the format that can hold it. Fails if the rig
/// is not valid.
Result<> write_rig(const Rig& rig, const std::string& file);

/// Says how a spawned body moves: never, only as game code tells it to, or by physics.
enum class Motion : std::uint8_t { immovable, kinematic, dynamic };

/// Holds the options of `World::spawn` and `World::spawn_model`.
struct SpawnOptions {
  Motion motion = Motion::dynamic;
  Vec3 position;  ///< Where the asset's origin goes.
  Quat rotation;
  std::optional<float> mass;      ///< In kilograms. By default, the body is as dense as water.
  std::string material = "wood";  ///< The physics material. See `material_of`.
  std::string id;                 ///< The new thing's id. If it is empty, one is generated.
  std::string surface;  ///< For a model, the id of a texture or material to replace its own.
};

}  // namespace diorama
