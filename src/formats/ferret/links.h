#pragma once

#include <diorama/description.h>

#include <memory>

#include "core/error.h"

// What levels name outside themselves.

namespace diorama::formats::ferret {

/// By id. Null for one whose record could not be read.
using Levels = std::map<std::string, std::shared_ptr<const Description>>;

/// For levels that come with no code.
void warn_of_wants(const Levels& levels, Problems& problems);
/// These are warnings, since the game may register more levels.
void check_level_doors(const Levels& levels, Problems& problems);

}  // namespace diorama::formats::ferret
