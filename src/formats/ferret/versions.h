#pragma once

#include <optional>
#include <string_view>

namespace diorama::formats::ferret {

/// Three numbers with dots between them, and perhaps a `-` or `+` suffix.
bool is_version(std::string_view version);

/// Whether a version lies in a range as npm writes them, such as `^1.2`, `>=1.0.0 <3` or
/// `1.x || 2.1.*`. Nothing if either cannot be read. A pre-release comes just before its release.
std::optional<bool> fits(std::string_view version, std::string_view range);

}  // namespace diorama::formats::ferret
