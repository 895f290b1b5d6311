#include "render/gpu/splats/pool.h"

namespace diorama::render {
namespace {

/// Clouds that last one frame, such as particles, come and go within this much.
constexpr size_t spare_bytes = size_t{1} << 20;

}  // namespace

Pool::Pool(Gpu& gpu, Workers& workers) : gpu_(gpu), workers_(workers) {
  resize(pages_.emplace_back(), spare_bytes);
}

void Pool::resize(Page& page, size_t size) {
  Buffer next = gpu_.buffer(std::min(size, gpu_.largest_binding()),
                            WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc);
  if (page.end() != 0) {
    gpu_.copy(page.buffer, next, page.end());
    // Otherwise what is written next would arrive before the copy, and be lost under it.
    gpu_.submit();
  }
  workers_.discard(std::make_shared<Buffer>(std::exchange(page.buffer, std::move(next))));
}

Pool::Range Pool::take(size_t size) {
  for (uint32_t number = 0; size != 0; ++number) {
    Page& page = number < pages_.size() ? pages_[number] : pages_.emplace_back();
    size_t start = 0;
    for (auto next = page.taken.begin(); next != page.taken.end() && next->first - start < size;
         ++next) {
      start = next->second;
    }
    const size_t end = start + size;
    if (end <= gpu_.largest_binding()) {
      if (!page.buffer || end > wgpuBufferGetSize(page.buffer.get())) {
        resize(page, std::max(end + spare_bytes, page.end() * 3 / 2));
      }
      page.taken[start] = end;
      return {number, start, size};
    }
  }
  return {};
}

void Pool::give_back(const Range& range) {
  if (range.size == 0) {
    return;
  }
  Page& page = pages_[range.page];
  page.taken.erase(range.start);
  if (const size_t needed = page.end() + spare_bytes;
      3 * needed < wgpuBufferGetSize(page.buffer.get())) {
    resize(page, needed);
  }
}

}  // namespace diorama::render
