#pragma once

#include <utility>
#include <vector>

#include "render/cpu/project.h"

namespace diorama::render::cpu {

/// For each tile, row by row, a bit for each of its 8 x 8 blocks that can still change.
struct OpenBlocks {
  [[nodiscard]] bool any_in(BlockSpan span) const;

  const uint64_t* tiles;
  uint32_t columns;
};

/// The pairs of a splat and a tile that one thread finds, on a cache line of its own.
class alignas(64) Pairs {
 public:
  void clear(size_t tiles);
  /// Pairs each of the splats from `first` to `end` whose depth lies in the half-open range with
  /// the tiles in which it spans an open block.
  void add(const Projected* splats, const BlockSpan* spans, uint32_t first, uint32_t end,
           glm::uvec2 near_and_far, OpenBlocks open);
  /// Gives its pairs of one tile the places from `start`, and returns the place after them.
  size_t place(size_t tile, size_t start) { return start + std::exchange(next_[tile], start); }
  /// Once every tile is placed. An entry is a depth above a slot.
  void write(uint64_t* entries);

 private:
  struct Pair {
    uint32_t tile;
    uint32_t slot;
    uint32_t depth;
  };

  Pair* with_room(const Pair* end, size_t more);

  std::vector<Pair> pairs_;
  size_t count_ = 0;
  std::vector<size_t> next_;  ///< Each tile's count, and then its next place.
};

}  // namespace diorama::render::cpu
