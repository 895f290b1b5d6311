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

inline constexpr std::string_view streamed_sog_record = "lod-meta.json";

/// The record of a streamed SOG: one scan at several levels of detail, each in many SOG files.
struct StreamedSog {
  struct Run {
    size_t first = 0;
    size_t count = 0;
  };
  /// The points that one file gives to a level.
  struct Part {
    std::string file;
    std::vector<Run> runs;  ///< In order.
  };
  struct Level {
    std::vector<Part> parts;
    size_t points = 0;
  };

  /// `record` lies at `path`.
  static Result<StreamedSog> read(ByteView record, const io::Source& source,
                                  const std::string& path);

  /// The finest with this many points at most, or else the coarsest.
  [[nodiscard]] const Level& within(size_t points) const;

  std::vector<Level> levels;  ///< The finest first. None is empty, and there is one at least.
  std::string environment;    ///< The file of the far surroundings, which all levels share.
};

}  // namespace diorama::assets
