#pragma once

#include <cstdio>
#include <memory>

#include "core/bytes.h"

namespace diorama::io {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Writes and flushes. If not, `errno` says why.
inline bool write_all(const File& file, ByteView bytes) {
  return (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
         std::fflush(file.get()) == 0;
}

}  // namespace diorama::io
