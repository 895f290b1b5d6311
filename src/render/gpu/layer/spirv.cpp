#include "spirv.h"

#include <algorithm>

namespace diorama::render {
namespace {

// Numbers from the SPIR-V specification.
constexpr size_t header_words = 5;
constexpr uint32_t version_1_4 = 0x10400;
constexpr uint32_t type_int = 21;
constexpr uint32_t type_pointer = 32;
constexpr uint32_t constant = 43;
constexpr uint32_t decorate = 71;
constexpr uint32_t atomic_load = 227;
constexpr uint32_t atomic_store = 228;
constexpr uint32_t atomic_xor = 242;
constexpr uint32_t in_workgroup = 4;
constexpr uint32_t array_stride = 6;

/// Calls `visit` with the opcode and all the words of each instruction.
void for_each_instruction(std::span<const uint32_t> shader, const auto& visit) {
  for (size_t at = header_words; at < shader.size(); at += shader[at] >> 16) {
    visit(shader[at] & 0xffff, shader.subspan(at, shader[at] >> 16));
  }
}

}  // namespace

std::vector<uint32_t> mended(std::span<const uint32_t> shader) {
  std::vector<uint32_t> workgroup_types;
  uint32_t unsigned_type = 0;
  uint32_t zero = 0;
  for_each_instruction(shader, [&](uint32_t opcode, std::span<const uint32_t> words) {
    if (opcode == type_pointer && words[2] == in_workgroup) {
      workgroup_types.push_back(words[3]);
    } else if (opcode == type_int && words[2] == 32 && words[3] == 0) {
      unsigned_type = words[1];
    } else if (opcode == constant && words[1] == unsigned_type && words[3] == 0) {
      zero = words[2];
    }
  });
  std::vector<uint32_t> out(shader.begin(), shader.begin() + header_words);
  out[1] = std::min(out[1], version_1_4);
  for_each_instruction(shader, [&](uint32_t opcode, std::span<const uint32_t> words) {
    if (opcode == decorate && words[2] == array_stride &&
        std::ranges::contains(workgroup_types, words[1])) {
      return;
    }
    const auto copy = out.insert(out.end(), words.begin(), words.end());
    if (opcode >= atomic_load && opcode <= atomic_xor && zero != 0) {
      copy[opcode == atomic_store ? 3 : 5] = zero;
    }
  });
  return out;
}

}  // namespace diorama::render
