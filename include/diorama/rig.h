#pragma once

#include <diorama/error.h>
#include <diorama/geometry.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

// A body of several simple shapes, with named helpers: what a Jolt authoring asset holds. All of it
// is in the runtime's frame, so the axis that the file calls z is y here.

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
  Vec3 position;  ///< Of the middle of its extent; of a hull, its origin.
  Quat rotation;
  Vec3 size;                ///< Of a box, in full.
  float radius = 0;         ///< Of a tapered shape, at its top.
  float bottom_radius = 0;  ///< Of a tapered shape.
  float height = 0;         ///< With its caps.
  std::vector<Vec3> points;
};

/// A named spot on the body. It points along its own y.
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
  std::string key;  ///< Unique among its kind. Only a socket can do without.
  std::string name;
  Vec3 position;
  Quat rotation;
  std::optional<Vec3> size;  ///< Of a sensor that is a box.
  float radius = 1;          ///< Of a sensor that is not, and of an explosion.
  float length = 1;          ///< Of a raycast.
  float strength = 1;        ///< Of a force or an explosion, newton-seconds.
  std::string data;          ///< A control's or a surface's whole JSON, as the file has it.
};

/// One bone of a ragdoll, and its body.
struct RigBone {
  std::string name;
  Index parent = no_index;  ///< An earlier bone.
  Vec3 joint;               ///< Where it hangs from its parent.
  RigShape shape;
  std::optional<float> mass;  ///< Kilograms. Unset, the bones share the whole by volume.
  float swing = 45;           ///< Degrees each way.
  float twist = 20;
};

struct Rig {
  std::string id;  ///< A UUID.
  std::vector<RigShape> shapes;
  std::vector<RigHelper> helpers;
  std::vector<RigBone> ragdoll;
};

/// Reads a Jolt authoring file, versions 1 to 6. It needs no world.
/// An optional part that cannot be read is left out, and is added to `warnings` if that is given.
Result<Rig> read_rig(const std::string& file, std::vector<Problem>* warnings = nullptr);
/// Writes the lowest version that holds it, whole or not at all.
Result<> write_rig(const Rig& rig, const std::string& file);

enum class Motion : std::uint8_t { immovable, kinematic, dynamic };

struct SpawnOptions {
  Motion motion = Motion::dynamic;
  Vec3 position;  ///< Of the asset's origin.
  Quat rotation;
  std::optional<float> mass;  ///< Kilograms. Unset, it is as dense as water.
  std::string material = "wood";
  std::string id;       ///< Empty for one that is made up.
  std::string surface;  ///< For a model: the id of a texture or a material, in place of its own.
};

}  // namespace diorama
