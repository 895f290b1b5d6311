#pragma once

#include <diorama/description.h>

#include "io/source.h"

namespace diorama::formats {

/// Tells which format `location` holds and reads its record. Every fault goes to `problems`, and
/// the first error is also returned. No file but the record is opened.
Result<Description> read_description(const io::Location& location, Problems& problems);

}  // namespace diorama::formats
