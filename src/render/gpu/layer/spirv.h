#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace diorama::render {

/// Returns a shader without what wgpu 27 writes and Vulkan forbids, and some drivers refuse:
/// - A stride on an array in workgroup memory. No buffer may hold an array of the same type.
/// - A layout on a local variable. SPIR-V 1.4 allows that, and wgpu uses nothing newer.
/// - A storage class in the semantics of a relaxed atomic.
std::vector<uint32_t> mended(std::span<const uint32_t> shader);

}  // namespace diorama::render
