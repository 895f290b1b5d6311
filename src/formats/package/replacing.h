#pragma once

#include <span>

#include "io/zip.h"

// Giving a world package that exists a new place.

namespace diorama::formats::package {

/// An error unless the folder's record is that of a world package. Its files need not be there.
Result<> check_is_package(const std::string& folder);

/// Writes a made world's place over the folder's, and returns how many things the folder's has.
/// It replaces only files that the old place names, and none of the `inputs`. The rest of the
/// record stays as it was typed.
/// The world keeps its id and name, unless `rename` is set.
Result<size_t> replace_place(const std::string& folder, io::FileSet made,
                             std::span<const std::string> inputs, bool rename);

}  // namespace diorama::formats::package
