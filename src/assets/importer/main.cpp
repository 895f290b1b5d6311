// diorama_importer KIND: from standard input to standard output, as `run_importer` describes.

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <iostream>

#include "assets/importer/importer.h"
#include "io/files.h"
#include "io/own_files.h"

namespace diorama::assets::importer {
namespace {

/// `more_bytes` and `more_seconds` are beyond what the size of the input allows.
void limit_self(ByteView input, size_t more_bytes = 0, size_t more_seconds = 0) {
  constexpr size_t mebibyte = size_t{1} << 20;
  constexpr size_t least_bytes = 64 * mebibyte;
  constexpr size_t greatest_expansion = 256;
  constexpr size_t seconds_a_mebibyte = 5;
  const size_t bytes = least_bytes + greatest_expansion * input.size() + more_bytes;
  size_t pages_at_start = 0;
  std::ifstream("/proc/self/statm") >> pages_at_start;
  const auto limit = [](auto resource, rlim_t most) {
    const rlimit both{most, most};
    setrlimit(resource, &both);
  };
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_AS, pages_at_start * getpagesize() + bytes);
  limit(RLIMIT_FSIZE, bytes);
  limit(RLIMIT_CPU, seconds_a_mebibyte * (1 + input.size() / mebibyte) + more_seconds);
}

/// At once, so that a later crash is not blamed on this one.
void write_frame(ByteView frame) {
  std::cout << text_of(bytes_of_value(uint64_t{frame.size()})) << text_of(frame) << std::flush;
}

void run_draco(ByteView input) {
  // A regular grid packs into almost nothing, so its size says little of what it needs.
  constexpr size_t bytes_a_number = 32;
  constexpr size_t numbers_a_second = 1'000'000;
  const auto numbers = read_as<uint64_t>(input.data());
  limit_self(input, bytes_a_number * numbers, numbers / numbers_a_second);
  for (ByteView left = input.subspan(sizeof numbers);
       const std::optional<ByteView> packed = take_frame(left);) {
    write_frame(import_draco(*packed));
  }
}

void run_legacy(ByteView input, const std::string& kind) {
  limit_self(input);
  const Result<Bytes> frames = import_legacy(input, kind);
  write_frame(bytes_of(frames ? "" : frames.error().message));
  std::cout << text_of(frames ? *frames : ByteView()) << std::flush;
}

Result<> run(const std::string& kind) {
  io::close_inherited_files();
  const Bytes input = DIORAMA_TRY(io::read_file("/proc/self/fd/0"));
  std::cout << importer_started << std::flush;
  if (kind == draco_kind && input.size() >= sizeof(uint64_t)) {
    run_draco(input);
  } else {
    run_legacy(input, kind);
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
