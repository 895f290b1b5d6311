#pragma once

#include "formats/formats.h"

namespace diorama::formats::blitz {

inline constexpr std::string_view format_name = "blitz3d.world";

Result<> check_size(size_t bytes);

/// Strict JSON that says it is a `.world` of a known version.
Result<io::JsonDocument> parse(ByteView bytes, const std::string& file, Problems& problems);

/// Reads the `.world` at `path`, and the resources that it keeps in files of their own.
Result<Description> read(const io::Source& source, const std::string& path, bool read_files,
                         Problems& problems);

/// A model's bounds as a `summary` gives them, in Blitz3D's frame.
Bounds summary_bounds(const Bounds& bounds);

}  // namespace diorama::formats::blitz
