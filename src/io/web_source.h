#pragma once

#include "io/source.h"

namespace diorama::io {

/// A world on a static HTTP host. The URL names a file if its last part has an extension of
/// letters, and otherwise a folder. Its query goes with every request. Nothing is fetched yet.
Result<Location> locate_on_web(const std::string& url, const SourceOptions& options);

/// With each `%20` and the like as the byte that it stands for.
std::string unescaped(std::string_view uri);

}  // namespace diorama::io
