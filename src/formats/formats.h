#pragma once

#include <diorama/description.h>

#include "io/source.h"

namespace diorama::formats {

struct ReadOptions {
  bool files = true;  ///< False opens nothing but the record, and checks less.
size_t room_to_spawn = 0;  ///< Spare places in a long list of things, so that it need not move.
};

/// Tells which format `location` holds and reads its record. Every fault goes to `problems`, and
/// the first error is also returned.
Result<Description> read_description(const io::Location& location, const ReadOptions& options,
                                     Problems& problems);

}  // namespace diorama::formats
