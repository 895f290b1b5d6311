#pragma once

#include <filesystem>
#include <string>

#include "core/bytes.h"
#include "core/error.h"

// What is installed beside the library, in `lib/diorama`.

namespace diorama::io {

/// The file of that name in an installation, or else where the build has it.
std::filesystem::path own_file(const char* installed_name, const char* built);

/// Runs a program on `input`, and gives what it wrote, however it ended.
Result<Bytes> run_filter(std::string program, std::string argument, ByteView input);

}  // namespace diorama::io
