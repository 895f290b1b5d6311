#pragma once

#include <diorama/description.h>
#include <diorama/packages.h>

#include "formats/values.h"
#include "io/json/json.h"
#include "io/source.h"

namespace diorama::formats {

/// The first level of a package, once that has passed its checks; any other location as it is.
Result<io::Location> level_at(const io::Location& location, const Keys& keys, Problems& problems);

/// The file that a folder is opened by. A file is its own.
io::Location record_in(const io::Location& location);

/// Tells which format `location` holds and reads its record. Every fault goes to `problems`, and
/// the first error is also returned. Without `read_files` it decodes none of the files that the
/// record names, and checks less.
Result<Description> read_description(const io::Location& location, bool read_files,
                                     Problems& problems);

}  // namespace diorama::formats
