#pragma once

#include <diorama/outputs.h>

#include <span>

#include "core/bytes.h"
#include "core/error.h"

// The one rule about what an output may replace.

namespace diorama::io {

/// An error unless nothing is at `path`, or an empty file, or a file of this kind that is none of
/// the `inputs`.
Result<> check_output(const std::string& path, FileKind kind,
                      std::span<const std::string> inputs = {});

/// An error if `path` is one of the `inputs`, under whatever name.
Result<> check_no_input(const std::string& path, std::span<const std::string> inputs);

/// Checks the name, and then replaces the file whole or leaves it as it was.
Result<> write_output(const std::string& path, FileKind kind, ByteView bytes);

}  // namespace diorama::io
