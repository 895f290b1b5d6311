#pragma once

#include <map>
#include <string>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::io {

/// Paths, and their bytes.
using FileSet = std::map<std::string, Bytes>;

inline constexpr size_t most_zip_entries = 65'535;
inline constexpr size_t largest_expansion = size_t{2} << 30;
/// Above 64 MiB, an archive may expand to this many times its own size.
inline constexpr size_t greatest_ratio = 200;

/// Refuses repeated names, links, and paths that escape or are not in their plainest form.
Result<FileSet> decode_zip(ByteView archive);
/// The same files give the same bytes.
Result<Bytes> encode_zip(const FileSet& files);

}  // namespace diorama::io
