#pragma once

#include "io/source.h"

namespace diorama::io {

/// A world on a static HTTP host. A URL that ends in a slash is a folder, and one with an extension
/// that Diorama opens is a file. Any other is fetched, to see which it is.
Result<Location> locate_on_web(const std::string& address, const SourceOptions& options);

}  // namespace diorama::io
