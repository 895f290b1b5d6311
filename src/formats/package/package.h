#pragma once

#include <diorama/description.h>

#include "io/source.h"

/// Gameable world packages.
namespace diorama::formats::package {

inline constexpr size_t format_version = 1;
inline constexpr std::string_view record_name = "world.json";

Result<Description> read(const io::Source& source, const std::string& record, Problems& problems);

/// `world.owner.part` in lower case; `world.t<index>.part` where that would pass 64 characters.
std::string asset_id(std::string_view world, std::string_view owner, std::string_view part,
                     size_t index = 0);

}  // namespace diorama::formats::package
