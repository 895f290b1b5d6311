#pragma once

#include <diorama/description.h>

#include "core/math.h"
#include "io/json/json.h"
#include "io/source.h"

namespace diorama::formats::jolt_authoring {

inline constexpr std::string_view format_name = "joltphysics-authoring";

/// In the order of `RigShape::Kind`.
inline constexpr std::array<std::string_view, 7> shape_names{
    "box", "sphere", "capsule", "cylinder", "tapered_capsule", "tapered_cylinder", "convex_hull"};
/// The first version that holds each kind of helper.
inline constexpr std::array<size_t, 9> helper_versions{2, 2, 2, 2, 2, 2, 3, 4, 6};
inline constexpr size_t ragdoll_version = 5;

// From the file's frame, Blender's with x mirrored, to the runtime's; and back. Adding 0 keeps a
// negative zero out of what is written.
inline Vec3 from_file(vec3 point) {
  return {-point.x, point.z, -point.y};
}
inline vec3 to_file(Vec3 point) {
  return vec3(-point.x, -point.z, point.y) + 0.0F;
}
inline Quat from_file(quat turn) {
  return {turn.x, -turn.z, turn.y, turn.w};
}
inline quat to_file(Quat turn) {
  return {turn.w, turn.x, turn.z, 0 - turn.y};
}

Result<> check_size(size_t bytes);
/// From a document, or from a part of another. What is wrong goes to `problems`.
Rig read(const io::Json& root, const std::string& file, Problems& problems);
Result<Rig> read(ByteView bytes, const std::string& file, Problems& problems);
/// The rig has been checked.
std::string write(const Rig& rig);

/// A world that shows the rig alone.
Description showcase(Rig rig, const std::string& file);

}  // namespace diorama::formats::jolt_authoring
