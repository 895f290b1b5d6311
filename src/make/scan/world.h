#pragma once

#include <diorama/making.h>

#include "assets/models/model.h"
#include "io/file_set.h"
#include "io/json/json_text.h"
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

/// What the stages of making one world share.
struct Job {
  void begin(std::string_view stage, float done) const;
  void warn_if(bool applies, std::string warning);
  /// Writes `world.json`, and plays the world. Returns the errors that were found.
  Result<std::vector<Finding>> try_record(const io::JsonText& place, const io::JsonText& things);
  /// For what is left when all repairs have been tried.
  [[nodiscard]] Error cannot_repair(const Finding& finding) const;
  [[nodiscard]] std::string name() const { return options.name.empty() ? scan.name : options.name; }

  Scan scan;
  const MakeOptions& options;
  const Checker& check;
  Workers& workers;
  io::FileSet files;
  MakeReport report;
  std::vector<std::string> check_warnings;  ///< Of the last record that was tried.
};

/// The drawn form of a place.
struct Drawing {
  io::JsonText forms;
  std::shared_ptr<const assets::SplatCloud> preview;  ///< A light copy, in the frame of the files.
};

/// Packs a scan's points, or its model, into the package's files with `bake` put into them, and
/// frees them. `make_solid` runs while the points are compressed, which is the slow part.
Result<Drawing> pack_place(Job& job, const Placement& bake,
                           const std::function<Result<>()>& make_solid);

/// `surfaces` and `upright` are in the file's frame and unit.
Result<> make_place(Job& job, Surfaces surfaces, const Upright& upright, const Form& form);
Result<> make_object(Job& job, const Upright& upright);

}  // namespace diorama::make::scan
