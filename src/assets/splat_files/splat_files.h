#pragma once

#include "assets/splats/splat_set.h"
#include "io/source.h"

namespace diorama::assets {

/// Whether a file's name says that it holds splats and nothing else.
bool is_splat_file(std::string_view path);

/// Whether it is the record of a streamed SOG.
bool is_streamed(std::string_view path);

/// Files are often renamed, so their first bytes count for more than their names.
bool is_spz(ByteView file, std::string_view path);

/// Reads `file`, which lies at `path`: SPZ, PLY, SOG, `.splat`, `.ksplat` or glTF. No axes are
/// changed. Of a streamed SOG it reads the finest level.
Result<SplatSet> read_splats(Bytes file, const io::Source& source, const std::string& path,
                             Workers& workers, Problems& problems);
/// The same, for drawing. Of a streamed SOG it reads the finest level within `budget` points.
Result<SplatCloud> decode_splats(Bytes file, const io::Source& source, const std::string& path,
                                 Workers& workers, Problems& problems, size_t budget = most_splats);

/// The format of the GaussianSplats3D viewer, at any of its three levels of compression.
Result<SplatSet> decode_ksplat(ByteView file);

}  // namespace diorama::assets
