#pragma once

#include "formats/ferret/package.h"
#include "game/session.h"

namespace diorama::engine {

/// A package of a game. It is kept out of `session.h` so that the protocol sees no format.
struct Session::Mounted {
  formats::ferret::Package package;
  bool from_origin = false;
  bool required = false;  ///< Its code has run, or is about to.
  Result<> outcome;
  std::string source;  ///< Of its entry module, once that has been read.
};

}  // namespace diorama::engine
