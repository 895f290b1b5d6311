#pragma once

#include <diorama/engine.h>
#include <diorama/making.h>
#include <diorama/tools.h>

#include "assets/models/model.h"
#include "core/workers.h"
#include "formats/ferret/package.h"
#include "io/file_set.h"
#include "io/source.h"
#include "load/files/fetcher.h"
#include "make/scan/scan.h"

// What the tools that make and check worlds read.

namespace diorama::engine {

/// One file.
struct Input {
  static Result<Input> open(Engine& engine, const std::string& address);
  [[nodiscard]] bool is_model() const;
  /// As it looks at rest. Without `looks`, it has no textures and keeps what is hidden.
  Result<assets::Model> model(Workers& workers, Problems& problems, bool looks = true) const;
  /// For writing to a file that holds display values alone.
  Result<assets::SplatSet> splats(Workers& workers, Problems& problems) &&;
  /// The model that was read from it, as one GLB.
  [[nodiscard]] Result<Bytes> glb(const assets::Model& read) const;
  [[nodiscard]] make::scan::Habit habit() const;

  io::Location location;
  Bytes bytes;
};

/// Compiles its module, if it has one, and runs none of it.
Result<> check_code(const formats::ferret::Package& package);

struct LiveWorld;
Result<CheckReport> check_level(const LiveWorld& level);
/// As `check_world`, for a package that is not on a disk yet.
Result<CheckReport> check_files(Engine& engine, const io::FileSet& files);

Result<Summary> summary_of(load::Fetcher& fetcher, bool lite);

Workers& workers_of(Engine& engine);
std::string stem_of(const std::string& address);
/// With all of it loaded.
Result<World> open_whole(Engine& engine, const std::string& address, LoadOptions options);

}  // namespace diorama::engine
