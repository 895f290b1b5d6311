#pragma once

#include <map>

#include "core/workers.h"
#include "render/gpu/gpu.h"

namespace diorama::render {

/// One storage buffer that many assets share, so that one dispatch can read them all. It grows and
/// shrinks. Only when it is as large as the adapter allows is there a second page.
class Pool {
 public:
  struct Range {
    uint32_t page = 0;
    size_t start = 0;
    size_t size = 0;
  };

  Pool(Gpu& gpu, Workers& workers);

  /// The size is a multiple of 4, and fits in one binding. It may submit.
  Range take(size_t size);
  void give_back(const Range& range);
  /// It is replaced when the page grows or shrinks.
  [[nodiscard]] const Buffer& buffer(uint32_t page) const { return pages_[page].buffer; }

 private:
  struct Page {
    Buffer buffer;
    std::map<size_t, size_t> taken;  ///< The start and end of each range.

    [[nodiscard]] size_t end() const { return taken.empty() ? 0 : taken.rbegin()->second; }
  };

  void resize(Page& page, size_t size);

  Gpu& gpu_;
  Workers& workers_;
  std::vector<Page> pages_;
};

}  // namespace diorama::render
