#include "render/cpu/pairs.h"

#include <algorithm>
#include <array>
#include <span>

namespace diorama::render::cpu {
namespace {

constexpr uint64_t every_row = 0x0101010101010101;

/// For each set of a tile's rows of blocks, the first block of each.
constexpr auto row_starts = [] {
  std::array<uint64_t, 256> starts{};
  for (size_t rows = 1; rows < starts.size(); ++rows) {
    starts[rows] = starts[rows / 2] << 8 | (rows & 1);
  }
  return starts;
}();

/// Of a tile's eight rows or columns of blocks, `each` bits for those from `from` to `to`.
uint64_t bits_within(uint32_t tile, uint32_t from, uint32_t to, uint32_t each) {
  const uint32_t first = std::max(from, 8 * tile) - 8 * tile;
  const uint32_t end = std::min(to + 1 - 8 * tile, 8U);
  return ~uint64_t{0} >> (64 - each * (end - first)) << (each * first);
}

/// Calls `visit` with each tile of the span, and whether the span has an open block in it.
inline void for_each_tile(BlockSpan span, OpenBlocks open, auto visit) {
  for (uint32_t row = span.top / 8U; row <= span.bottom / 8U; ++row) {
    const uint64_t rows = bits_within(row, span.top, span.bottom, 8);
    for (uint32_t column = span.left / 8U; column <= span.right / 8U; ++column) {
      const uint32_t tile = row * open.columns + column;
      visit(tile, (open.tiles[tile] & rows &
                   bits_within(column, span.left, span.right, 1) * every_row) != 0);
    }
  }
}

/// The same for a span of at most two tiles each way, as nearly all are. It has no branch, since
/// whether a splat crosses a tile's edge cannot be foreseen: a tile may come twice, but is open
/// once.
inline void for_each_of_four(BlockSpan span, OpenBlocks open, auto visit) {
  const auto bits = [](uint32_t from, uint32_t to) {
    return ((2U << (to - from)) - 1) << from % 8;
  };
  const uint32_t rows = bits(span.top, span.bottom);
  const uint32_t columns = bits(span.left, span.right);
  const auto try_row = [&](uint32_t row, uint64_t starts) {
    const uint32_t left = row * open.columns + span.left / 8U;
    const uint32_t right = row * open.columns + span.right / 8U;
    visit(left, (open.tiles[left] & starts * (columns & 255)) != 0);
    visit(right, (open.tiles[right] & starts * (columns >> 8)) != 0);
  };
  try_row(span.top / 8U, row_starts[rows & 255]);
  try_row(span.bottom / 8U, row_starts[rows >> 8]);
}

}  // namespace

bool OpenBlocks::any_in(BlockSpan span) const {
  bool any = false;
  for_each_tile(span, *this, [&](uint32_t, bool is_open) { any |= is_open; });
  return any;
}

void Pairs::clear(size_t tiles) {
  count_ = 0;
  next_.assign(tiles, 0);
}

Pairs::Pair* Pairs::with_room(const Pair* end, size_t more) {
  const size_t count = end - pairs_.data();
  if (count + more > pairs_.size()) {
    pairs_.resize(count + count / 4 + more);
  }
  return pairs_.data() + count;
}

void Pairs::add(const Projected* splats, const BlockSpan* spans, uint32_t first, uint32_t end,
                glm::uvec2 near_and_far, OpenBlocks open) {
  Pair* next = with_room(pairs_.data() + count_, size_t{4} * (end - first));
  for (uint32_t slot = first; slot < end; ++slot) {
    const uint32_t depth = splats[slot].depth;
    if (depth < near_and_far.x || depth >= near_and_far.y) {
      continue;
    }
    const BlockSpan span = spans[slot];
    const auto keep = [&](uint32_t tile, bool is_open) {
      *next = {tile, slot, depth};
      next += size_t{is_open};
    };
    const size_t more_across = span.right / 8U - span.left / 8U;
    const size_t more_down = span.bottom / 8U - span.top / 8U;
    if ((more_across | more_down) < 2) {
      for_each_of_four(span, open, keep);
    } else {
      next = with_room(next, (more_across + 1) * (more_down + 1) + size_t{4} * (end - slot));
      for_each_tile(span, open, keep);
    }
  }
  for (const Pair& pair : std::span(pairs_.data() + count_, next)) {
    ++next_[pair.tile];
  }
  count_ = next - pairs_.data();
}

void Pairs::write(uint64_t* entries) {
  size_t* next = next_.data();
  for (const Pair& pair : std::span(pairs_).first(count_)) {
    entries[next[pair.tile]++] = uint64_t{pair.depth} << 32 | pair.slot;
  }
}

}  // namespace diorama::render::cpu
