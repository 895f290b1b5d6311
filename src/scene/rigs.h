#pragma once

#include <diorama/description.h>

#include "core/error.h"
#include "core/math.h"

namespace diorama::scene {

/// The list of a Jolt authoring file that holds each kind of helper, in the order of the kinds.
inline constexpr std::array<std::string_view, 9> helper_lists{
    "sockets", "sensors",  "raycasts", "force_points",      "explosion_points",
    "points",  "controls", "surfaces", "penetration_points"};

/// Adds each way in which the rig breaks its format's limits. Paths start with `prefix`.
void check_rig(const Rig& rig, const std::string& file, const std::string& prefix,
               std::string_view shapes_list, Problems& problems);

/// In the frame of its rig.
Bounds bounds_of(const RigShape& shape);
/// Roughly, for sharing out a weight.
float volume_of(const RigShape& shape);

/// Gives a thing the rig's shapes for a body, and appends a thing for each bone of its ragdoll.
/// Unset, the mass is that of water.
void attach_rig(Description& description, Index thing, Index rig, std::optional<float> mass);

}  // namespace diorama::scene
