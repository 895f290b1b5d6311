#pragma once

#include "formats/formats.h"

namespace diorama::formats::ferret {

inline constexpr std::string_view manifest_name = "manifest.json";

Result<Description> read_level(const io::Source& source, const std::string& path, bool read_files,
                               Problems& problems);

}  // namespace diorama::formats::ferret
