#pragma once

#include <string>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::io {

Result<Bytes> read_file(const std::string& path);

enum class Readers : uint8_t { anyone, owner };

/// Replaces the file whole or leaves it as it was, and makes the folders above it.
Result<> write_file(const std::string& path, ByteView bytes, Readers readers = Readers::anyone);

/// `diorama` in the user's cache folder. Empty if the user has none.
std::string cache_folder();

/// In lower case, with its dot; empty when the name has none.
std::string extension_of(std::string_view path);

}  // namespace diorama::io
