#pragma once

#include <diorama/engine.h>

#include "assets/model.h"
#include "core/workers.h"
#include "formats/ferret/package.h"
#include "io/source.h"

// What the tools that make and check worlds read.

namespace diorama::engine {

/// One file.
struct Input {
  static Result<Input> open(Engine& engine, const std::string& address);
  [[nodiscard]] bool is_model() const;
  /// As it looks at rest. Without `looks`, it has no textures and keeps what is hidden.
  Result<assets::Model> model(Workers& workers, Problems& problems, bool looks = true) const;

  io::Location location;
  Bytes bytes;
};

/// Compiles its module, if it has one, and runs none of it.
Result<> check_code(const formats::ferret::Package& package);

Workers& workers_of(Engine& engine);
std::string stem_of(const std::string& address);
/// With all of it loaded.
Result<World> open_whole(Engine& engine, const std::string& address, LoadOptions options);

}  // namespace diorama::engine
