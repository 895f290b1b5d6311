#pragma once

#include <diorama/diorama.h>

#include <filesystem>

namespace cli {

inline constexpr std::array sample_names{"attic", "meadow", "valley"};

/// The address of a sample in the user's cache. It is made if this build has not made it yet.
diorama::Result<std::filesystem::path> cached_sample(diorama::Sample sample);
/// For a machine with no display: draws a world from a few sides, and says where the pictures are.
diorama::Result<> write_pictures(diorama::World& world, const std::filesystem::path& folder);

}  // namespace cli
