#pragma once

#include <filesystem>
#include <string>

#include "core/bytes.h"
#include "core/error.h"

// What is installed beside the library, in `lib/diorama`.

namespace diorama::io {

/// The file of that name in an installation, or else where the build has it.
std::filesystem::path own_file(const char* installed_name, const char* built);

/// Starts a program with these open files as its standard input and output, and gives its process.
Result<int> start_program(std::string program, std::string argument, int input, int output);

/// For such a program to call first, since a host's pipe would not end for as long as it runs.
void close_inherited_files();

/// Runs a program on `input`, and gives what it wrote, however it ended.
Result<Bytes> run_filter(const std::string& program, const std::string& argument, ByteView input);

}  // namespace diorama::io
