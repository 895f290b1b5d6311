#include "core/memory.h"

#include <fstream>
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

}  // namespace diorama
