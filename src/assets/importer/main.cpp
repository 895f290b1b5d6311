// diorama_importer KIND: from standard input to standard output, as `run_importer` describes.

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <iostream>

#include "assets/importer/importer.h"
#include "io/files.h"

namespace diorama::assets::importer {
namespace {

/// It may take, and write, `mebibytes` and a multiple of its input.
void limit_self(size_t input_bytes, size_t mebibytes, size_t greatest_expansion) {
  constexpr size_t seconds_a_mebibyte = 5;
  const size_t bytes = (mebibytes << 20) + greatest_expansion * input_bytes;
  size_t pages_at_start = 0;
  std::ifstream("/proc/self/statm") >> pages_at_start;
  const auto limit = [](auto resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);
  };
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_AS, pages_at_start * getpagesize() + bytes);
  limit(RLIMIT_FSIZE, bytes);
  limit(RLIMIT_CPU, seconds_a_mebibyte * (1 + (input_bytes >> 20)));
}

/// At once, so that a later crash is not blamed on this one.
void write_frame(ByteView frame) {
  std::cout << text_of(bytes_of_value(uint64_t{frame.size()})) << text_of(frame) << std::flush;
}

Result<> run(const std::string& kind) {
  const Bytes input = DIORAMA_TRY(io::read_file("/proc/self/fd/0"));
  if (kind == draco_kind) {
    // A regular grid packs into almost nothing.
    limit_self(input.size(), 256, 1024);
    for (ByteView left = input; const std::optional<ByteView> packed = take_frame(left);) {
      write_frame(import_draco(*packed));
    }
  } else {
    limit_self(input.size(), 64, 256);
    const Result<Bytes> frames = import_legacy(input, kind);
    write_frame(bytes_of(frames ? "" : frames.error().message));
    std::cout << text_of(frames ? *frames : ByteView());
  }
  return {};
}

}  // namespace
}  // namespace diorama::assets::importer

int main(int count, char** words) {
  return count == 2 && diorama::guarded([&] { return diorama::assets::importer::run(words[1]); })
             ? 0
             : 1;
}
