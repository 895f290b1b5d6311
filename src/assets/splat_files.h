#pragma once

#include "assets/spz.h"
#include "io/source.h"

namespace diorama::assets {

/// Whether a file's name says that it holds splats.
bool is_splat_file(std::string_view path);

/// Reads `file`, which lies at `path`, in whichever format it is.
Result<SplatCloud> decode_splats(Bytes file, const io::Source& source, const std::string& path,
                                 Workers& workers, Problems& problems);

}  // namespace diorama::assets
