#pragma once

#include <diorama/making.h>

#include "assets/models/model.h"
#include "io/file_set.h"
#include "make/scan/scan.h"

namespace diorama::make::scan {

/// What a world is made from.
struct Scan {
  std::string name;      ///< Of its file, with no folder or extension.
  assets::SplatSet set;  ///< Empty for a model.
  Bytes spz;             ///< The file itself, if it is one that a package can hold.
  std::optional<assets::Model> model;
  Bytes glb;  ///< The model, in one file.
  std::optional<TriangleMesh> collider;
  std::optional<float> scale;
  std::optional<vec3> up;
  Habit habit;
};

struct MadeWorld {
  io::FileSet files;
  MakeReport report;
};

/// Plays the package that these files make up.
using Checker = std::function<Result<CheckReport>(const io::FileSet& files)>;

/// A package in which `check` has found no error.
Result<MadeWorld> world_from(Scan scan, const MakeOptions& options, const Checker& check,
                             Workers& workers);

}  // namespace diorama::make::scan
