#pragma once

#include <functional>
#include <string>

#include "core/bytes.h"
#include "core/error.h"

namespace diorama::io {

/// Hears a file's size before its memory is taken, and may refuse it.
using Admit = std::function<Result<>(size_t bytes)>;

Result<Bytes> read_file(const std::string& path, const Admit& admit = {});

enum class Readers : uint8_t { anyone, owner };

/// Replaces the file whole or leaves it as it was, and makes the folders above it.
Result<> write_file(const std::string& path, ByteView bytes, Readers readers = Readers::anyone);

/// `diorama` in the user's cache folder. Empty if the user has none.
std::string cache_folder();

/// In lower case, with its dot; empty when the name has none.
std::string extension_of(std::string_view path);

}  // namespace diorama::io
