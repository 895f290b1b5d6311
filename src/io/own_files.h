#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/bytes.h"
#include "core/error.h"

// What is installed beside the library, in `lib/diorama`.

namespace diorama::io {

/// The file of that name in an installation, or else where the build has it.
std::filesystem::path own_file(const char* installed_name, const char* built);

/// Starts a program with these open files as its standard input and output, and gives its process.
/// The first word is its path, or a name on the `PATH`. With `reports`, its errors go to `output`.
Result<int> start_program(std::vector<std::string> words, int input, int output,
                          bool reports = false);

/// Runs a program to its end. `feed` gets a function that sends bytes to its input, and that
/// returns false once the program has gone. If the program fails, the error holds what it said.
using Send = std::function<bool(ByteView)>;
Result<> run_program(const std::vector<std::string>& words,
                     const std::function<Result<>(const Send&)>& feed = {});

/// For such a program to call first, since a host's pipe would not end for as long as it runs.
void close_inherited_files();

/// Runs a program on `input`, and gives what it wrote, however it ended.
Result<Bytes> run_filter(const std::string& program, const std::string& argument, ByteView input);

}  // namespace diorama::io
