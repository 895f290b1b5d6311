// libFuzzer's way in. DIORAMA_READER names the reader; without it, their names are printed.

#include <iostream>

#include "io/files.h"
#include "support/must.h"
#include "support/readers.h"

namespace {

diorama::test::Reader chosen;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage,concurrency-mt-unsafe)
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  using namespace diorama;
  const char* wanted = std::getenv("DIORAMA_READER");
  for (const test::Reader& reader : test::readers()) {
    if (wanted == nullptr) {
      std::cout << reader.name << '\n';
    } else if (reader.name == wanted) {
      chosen = reader;
      for (const Bytes& sample : reader.samples()) {
        test::must(io::write_file(text("corpus-{}/{}", reader.name, hash_bytes(sample)), sample));
      }
      return 0;
    }
  }
  std::exit(wanted == nullptr ? 0 : 2);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  std::ignore = chosen.read({bytes, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage,concurrency-mt-unsafe)
