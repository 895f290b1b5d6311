#include "core/memory.h"

#include <sys/mman.h>

#include <fstream>
#include <memory>
#include <string>

namespace diorama {

size_t peak_bytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  size_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024;
}

void prefer_large_pages(void* start, size_t bytes) {
  constexpr size_t page = size_t{2} << 20;
  if (std::align(page, page, start, bytes) != nullptr) {
    madvise(start, bytes / page * page, MADV_HUGEPAGE);
  }
}

}  // namespace diorama
