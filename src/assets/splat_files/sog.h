#pragma once

#include "assets/splats/splat_set.h"
#include "io/source.h"

namespace diorama::assets {

inline constexpr std::string_view sog_record = "meta.json";

/// Versions 1 and 2. `meta` lies at `path`, and its images beside it.
Result<SplatSet> decode_sog(ByteView meta, const io::Source& source, const std::string& path,
                            Problems& problems);

/// A `.sog` bundle of version 2.
Result<Bytes> encode_sog(const SplatSet& set, Workers& workers);

}  // namespace diorama::assets
