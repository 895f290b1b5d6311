#pragma once

#include <diorama/making.h>

#include "assets/splat_set.h"
#include "io/zip.h"

namespace diorama::make::scan {

/// What a world is made from.
struct Scan {
  std::string name;  ///< Of its file, with no folder or extension.
  assets::SplatSet set;
  Bytes spz;  ///< The file itself, if it is one that a package can hold.
  std::optional<TriangleMesh> collider;
  std::optional<float> scale;
};

struct MadeWorld {
  io::FileSet files;
  MakeReport report;
};

Result<MadeWorld> world_from(Scan scan, const MakeOptions& options, Workers& workers);

}  // namespace diorama::make::scan
