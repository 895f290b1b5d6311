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

void prefer_huge_pages(void* block, size_t bytes) {
  constexpr size_t huge_page = size_t{2} << 20;
  // A smaller block may lie in the heap, where the advice would outlast it.
  constexpr size_t least = size_t{32} << 20;
  if (bytes >= least && std::align(huge_page, huge_page, block, bytes) != nullptr) {
    // A system that refuses gives the usual pages.
    madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
}

}  // namespace diorama
